import { chunks } from '../../base/collections.js';
import type { Forest, Tree } from '../../methods/forest/Forest.js';
import type { GenePair } from '../../methods/pairs/chooseGenePairs.js';
import { connectionOf, type Database } from '../../store/Store.js';
import type { DetachedForest, TrainingScale } from './detachForest.js';

type PlainTree = Record<keyof Tree, number[]>;

export interface ForestKey {
  runId: number;
  classification: number;
}

/** Stores a forest with the bins of the samples that it predicted. Split 0 is the reported forest. */
export async function saveForest(
  db: Database,
  { runId, classification, split }: ForestKey & { split: number },
  { rows, pairs, forest, bins, samples, scale }: DetachedForest & { samples: number[]; scale: TrainingScale | null },
): Promise<void> {
  const trees = JSON.stringify(forest.trees, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value,
  );
  await connectionOf(db).query(
    `INSERT INTO "StoredForest" ("runId", classification, split, rows, pairs, trees, samples, bins, scale)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
    [
      runId,
      classification,
      split,
      rows,
      pairs.flat(),
      trees,
      samples,
      Buffer.concat(bins),
      scale && JSON.stringify(scale),
    ],
  );
}

export function parsePairs(stored: number[]): GenePair[] {
  return chunks(stored, 2).map(([first, second]) => [first, second]);
}

export function parseForest(text: string): Forest {
  const trees = (JSON.parse(text) as PlainTree[]).map((tree) => ({
    gene: Int32Array.from(tree.gene),
    threshold: Uint8Array.from(tree.threshold),
    left: Int32Array.from(tree.left),
    right: Int32Array.from(tree.right),
    weight: Int32Array.from(tree.weight),
    probabilities: Float64Array.from(tree.probabilities),
  }));
  return { classCount: trees[0].probabilities.length / trees[0].gene.length, trees };
}
