import { runAside } from '../../base/Threads.js';
import { createExplainer } from '../../methods/explanation/treeShap.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { shareAmongGenes } from '../../methods/pairs/shareAmongGenes.js';
import type { Database } from '../../store/Store.js';
import { type ForestKey, parseForest, parsePairs } from './storedForests.js';

/** Trees of this many characters take a few milliseconds to explain. */
const BRIEF_TREES = 50_000;

export interface Explanation extends ForestKey {
  /** The fold whose forest it explains; null for the reported forest. */
  split: number | null;
  baseValues: number[];
  probabilities: number[];
  /** For each gene that the forest splits on: its result row, and its SHAP value by class. */
  genes: { position: number; values: number[] }[];
}

interface StoredSample {
  rows: number[];
  pairs: number[];
  trees: string;
  bins: Uint8Array;
}

export function explainStored({
  rows,
  pairs,
  trees,
  bins,
}: StoredSample): Omit<Explanation, keyof ForestKey | 'split'> {
  const forest = parseForest(trees);
  const { classCount } = forest;
  const explainer = createExplainer(forest);
  const values = explainer.explain((gene) => bins[gene]);
  const shares = shareAmongGenes(parsePairs(pairs), values);
  return {
    baseValues: [...explainer.baseValues],
    probabilities: [...predictProbabilities(forest, { bins, sampleCount: 1 }, [0]).values],
    genes: rows.map((position, gene) => ({
      position,
      values: shares.get(gene) ?? [...values.subarray(gene * classCount, (gene + 1) * classCount)],
    })),
  };
}

const EXPLAIN_STORED = { module: import.meta.url, compute: explainStored };

/**
 * For each of these classifications, why the forest that predicted a sample said what it did: in the given split, or
 * else the first that tested it. Null where there is no such prediction.
 */
export async function explainSample(
  db: Database,
  keys: readonly ForestKey[],
  { sample, split }: { sample: string; split: number | null },
): Promise<(Explanation | null)[]> {
  const found = await db.$queryRaw<(ForestKey & StoredSample & { split: number })[]>`
    SELECT f."runId", f.classification, f.split, f.rows, f.pairs, f.trees,
           substring(f.bins FROM (array_position(f.samples, p.sample) - 1) * width + 1 FOR width) AS bins
    FROM unnest(${keys.map((key) => key.runId)}::int[], ${keys.map((key) => key.classification)}::int[]) wanted("runId", classification)
    JOIN "Run" r ON r.id = wanted."runId"
    JOIN "Sample" s ON s."datasetId" = r."datasetId" AND s.name = ${sample}
    CROSS JOIN LATERAL (
      SELECT sample, split FROM "Prediction"
      WHERE "runId" = r.id AND classification = wanted.classification AND sample = s.position
        AND split = coalesce(${split}::int, split)
      ORDER BY position LIMIT 1) p
    JOIN "StoredForest" f ON f."runId" = r.id AND f.classification = wanted.classification
                         AND f.split IN (0, p.split) AND p.sample = ANY(f.samples)
    CROSS JOIN LATERAL (SELECT octet_length(f.bins) / nullif(cardinality(f.samples), 0)) ofSample(width)`;
  return Promise.all(
    keys.map(async (key) => {
      const stored = found.find((forest) => forest.runId === key.runId && forest.classification === key.classification);
      if (!stored) return null;
      const explained = await runAside(EXPLAIN_STORED, stored, { isBrief: stored.trees.length < BRIEF_TREES });
      return { ...key, split: stored.split || null, ...explained };
    }),
  );
}
