import { evenlySpaced, indexes, indexOfEach, pick } from '../../base/collections.js';
import type { Landmark } from '../../methods/classification/distanceFromTraining.js';
import { cutsOfGenes, type GeneCuts } from '../../methods/forest/cutsOfGenes.js';
import { type Forest, LEAF } from '../../methods/forest/Forest.js';
import type { TrainingSet } from './TrainingSet.js';

const MOST_LANDMARKS = 500;

/** A forest with what it takes to explain its predictions. */
export interface DetachedForest<Row = number> {
  /** The rows that it splits on, in their order. Everything else here refers to them by index. */
  rows: Row[];
  forest: Forest;
  /** The matrix columns that it predicted, and the bins of each. */
  columns: number[];
  bins: Uint8Array[];
}

/** What carries a forest to samples that were not binned with it. */
export interface TrainingScale {
  /** For each row that it splits on. */
  genes: (GeneCuts & Landmark)[];
  /** Rows from all over the matrix, to tell by whether new samples are on its scale. */
  landmarks: (Landmark & { row: number })[];
}

/** Renumbers a forest's genes from 0, so that it no longer depends on where the file had them. */
export function detachForest(forest: Forest, set: TrainingSet, columns: number[]): DetachedForest {
  const used = new Set(forest.trees.flatMap((tree) => [...tree.gene]));
  const rows = indexes(set.rows.length).filter((row) => used.has(set.slots[row]));
  const slots = pick(set.slots, rows);
  const indexOfSlot = indexOfEach(slots);
  const trees = forest.trees.map((tree) => ({ ...tree, gene: tree.gene.map((slot) => indexOfSlot.get(slot) ?? LEAF) }));
  const bins = columns.map(() => new Uint8Array(rows.length));
  slots.forEach((slot, gene) =>
    columns.forEach((column, sample) => (bins[sample][gene] = set.bins.bins[slot * set.bins.sampleCount + column])),
  );
  return { rows, forest: { ...forest, trees }, columns, bins };
}

/** `rows` are those that the forest splits on. */
export function trainingScale(forest: Forest, set: TrainingSet, rows: number[]): TrainingScale {
  const distributionOf = (row: number): Landmark => ({
    mean: set.rows[row].mean,
    deviation: Math.sqrt(set.rows[row].variance),
  });
  const cuts = cutsOfGenes(forest, set.bins, pick(set.slots, rows));
  return {
    genes: cuts.map((ofGene, gene) => ({ ...ofGene, ...distributionOf(rows[gene]) })),
    landmarks: evenlySpaced(indexes(set.rows.length), MOST_LANDMARKS).map((row) => ({ row, ...distributionOf(row) })),
  };
}
