import { BIN_COUNT, type BinnedGenes } from './BinnedGenes.js';
import type { Forest } from './Forest.js';

/** All that a forest needs to know of a gene's scale, to place a value that it has never seen. */
export interface GeneCuts {
  /** The thresholds that its trees use, ascending. */
  bins: number[];
  /** The greatest value in each of those bins. */
  values: number[];
  median: number;
}

/** For each of these genes, which must hold all that the forest splits on. */
export function cutsOfGenes({ trees }: Forest, { levels, medians }: BinnedGenes, genes: readonly number[]): GeneCuts[] {
  const thresholds = new Map(genes.map((gene) => [gene, new Set<number>()]));
  for (const tree of trees) tree.gene.forEach((gene, node) => thresholds.get(gene)?.add(tree.threshold[node]));
  return genes.map((gene) => {
    const bins = [...thresholds.get(gene)!].sort((first, second) => first - second);
    const values = bins.map((bin) => (levels[gene * BIN_COUNT + bin] + levels[gene * BIN_COUNT + bin + 1]) / 2);
    return { bins, values, median: medians[gene] };
  });
}

/** A bin that falls on the same side of every threshold as the value would have in training. */
export function binByCuts({ bins, values, median }: GeneCuts, value: number): number {
  const single = Number.isNaN(value) ? median : Math.fround(value);
  return bins[values.findIndex((cut) => single <= cut)] ?? BIN_COUNT - 1;
}
