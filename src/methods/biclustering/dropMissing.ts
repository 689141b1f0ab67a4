import type { DenseMatrix } from '../DenseMatrix.js';
import type { Bicluster } from './Bicluster.js';

/** Drops the gene or condition with the largest share of missing cells (the gene, on a tie) until none is missing. */
export function dropMissing(matrix: DenseMatrix, bicluster: Bicluster): Bicluster {
  let missing = missingCells(matrix, bicluster);
  let { genes, conditions } = bicluster;
  while (missing.length > 0) {
    const [gene, inGene] = mostFrequent(missing.map((cell) => cell.gene));
    const [condition, inCondition] = mostFrequent(missing.map((cell) => cell.condition));
    if (inGene * genes.length >= inCondition * conditions.length) {
      genes = genes.filter((other) => other !== gene);
      missing = missing.filter((cell) => cell.gene !== gene);
    } else {
      conditions = conditions.filter((other) => other !== condition);
      missing = missing.filter((cell) => cell.condition !== condition);
    }
  }
  return { genes, conditions };
}

function missingCells(
  { values, columns }: DenseMatrix,
  { genes, conditions }: Bicluster,
): { gene: number; condition: number }[] {
  const cells = [];
  for (const gene of genes) {
    for (const condition of conditions) {
      if (Number.isNaN(values[gene * columns + condition])) cells.push({ gene, condition });
    }
  }
  return cells;
}

function mostFrequent(items: readonly number[]): [item: number, count: number] {
  const counts = new Map<number, number>();
  let most: [number, number] = [items[0], 0];
  for (const item of items) {
    const count = (counts.get(item) ?? 0) + 1;
    counts.set(item, count);
    if (count > most[1]) most = [item, count];
  }
  return most;
}
