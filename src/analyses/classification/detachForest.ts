import { evenlySpaced, indexes, indexOfEach, pick } from '../../base/collections.js';
import type { Landmark } from '../../methods/classification/distanceFromTraining.js';
import { cutsOfGenes, type GeneCuts } from '../../methods/forest/cutsOfGenes.js';
import { type Forest, LEAF } from '../../methods/forest/Forest.js';
import type { GenePair } from '../../methods/pairs/chooseGenePairs.js';
import type { TrainingSet } from './TrainingSet.js';

const MOST_LANDMARKS = 500;

/** A forest with what it takes to explain its predictions. */
export interface DetachedForest<Row = number> {
  /** The rows that it splits on, in their order. */
  rows: Row[];
  /** Indexes into `rows`. The trees and the bins refer by index to these if there are any, and else to `rows`. */
  pairs: GenePair[];
  forest: Forest;
  /** The matrix columns that it predicted, and the bins of each. */
  columns: number[];
  bins: Uint8Array[];
}

/** What carries a forest to samples that were not binned with it. */
export interface TrainingScale {
  /** For each row or pair that it splits on. */
  genes: (GeneCuts & Partial<Landmark>)[];
  /** Rows from all over the matrix, to tell by whether new samples are on its scale. Pairs have no scale. */
  landmarks: (Landmark & { row: number })[];
}

/** What a forest splits on, in an order that does not depend on the file's. */
function featuresOf(forest: Forest, set: TrainingSet): Pick<DetachedForest, 'rows' | 'pairs'> & { slots: number[] } {
  const used = new Set(forest.trees.flatMap((tree) => [...tree.gene]));
  if (set.pairs.length === 0) {
    const rows = indexes(set.rows.length).filter((row) => used.has(set.slots[row]));
    return { rows, pairs: [], slots: pick(set.slots, rows) };
  }
  const slots = indexes(set.pairs.length).filter((slot) => used.has(slot));
  const rows = [...new Set(pick(set.pairs, slots).flat())];
  const pairs = pick(set.pairs, slots).map(([first, second]): GenePair => [rows.indexOf(first), rows.indexOf(second)]);
  return { rows, pairs, slots };
}

/** Renumbers a forest's genes from 0, so that it no longer depends on where the file had them. */
export function detachForest(forest: Forest, set: TrainingSet, columns: number[]): DetachedForest {
  const { rows, pairs, slots } = featuresOf(forest, set);
  const indexOfSlot = indexOfEach(slots);
  const trees = forest.trees.map((tree) => ({ ...tree, gene: tree.gene.map((slot) => indexOfSlot.get(slot) ?? LEAF) }));
  const bins = columns.map(() => new Uint8Array(slots.length));
  slots.forEach((slot, gene) =>
    columns.forEach((column, sample) => (bins[sample][gene] = set.bins.bins[slot * set.bins.sampleCount + column])),
  );
  return { rows, pairs, forest: { ...forest, trees }, columns, bins };
}

export function trainingScale(forest: Forest, set: TrainingSet): TrainingScale {
  const { rows, slots } = featuresOf(forest, set);
  const cuts = cutsOfGenes(forest, set.bins, slots);
  if (set.pairs.length > 0) return { genes: cuts, landmarks: [] };
  const distributionOf = (row: number): Landmark => ({
    mean: set.rows[row].mean,
    deviation: Math.sqrt(set.rows[row].variance),
  });
  return {
    genes: cuts.map((ofGene, gene) => ({ ...ofGene, ...distributionOf(rows[gene]) })),
    landmarks: evenlySpaced(indexes(set.rows.length), MOST_LANDMARKS).map((row) => ({ row, ...distributionOf(row) })),
  };
}
