import { createExplainer } from '../../methods/explanation/treeShap.js';
import type { Forest, Tree } from '../../methods/forest/Forest.js';
import { predictProbabilities } from '../../methods/forest/predictProbabilities.js';
import { insertRows } from '../../store/insertRows.js';
import { connectionOf, type Database } from '../../store/Store.js';
import type { ExplainedForest } from './explainForest.js';

type PlainTree = Record<keyof Tree, number[]>;

export interface ForestKey {
  runId: number;
  classification: number;
}

/** Stores a forest, its importances, and the bins of the samples that it can explain. */
export async function saveForest(
  db: Database,
  key: ForestKey,
  explained: ExplainedForest,
  samples: number[],
): Promise<void> {
  const { rows, forest, bins, scale, genes, terms } = explained;
  const trees = JSON.stringify(forest.trees, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? [...(value as Int32Array)] : value,
  );
  await connectionOf(db).query(
    'INSERT INTO "StoredForest" ("runId", classification, rows, trees, samples, bins, scale) VALUES ($1, $2, $3, $4, $5, $6, $7)',
    [key.runId, key.classification, rows, trees, samples, Buffer.concat(bins), JSON.stringify(scale)],
  );
  await insertRows(
    db,
    'GeneImportance',
    genes.map((importance, gene) => ({ ...key, position: rows[gene], ...importance })),
  );
  await insertRows(
    db,
    'TermImportance',
    terms.map((importance) => ({ ...key, ...importance })),
  );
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

export interface Explanation extends ForestKey {
  baseValues: number[];
  probabilities: number[];
  /** For each gene that the forest splits on: its result row, and its SHAP value by class. */
  genes: { position: number; values: number[] }[];
}

/** The explanations of one sample, by name, by each of these forests; null where it is not among the forest's samples. */
export async function explainSample(
  db: Database,
  keys: readonly ForestKey[],
  sample: string,
): Promise<(Explanation | null)[]> {
  const found = await db.$queryRaw<(ForestKey & { rows: number[]; trees: string; bins: Uint8Array })[]>`
    SELECT f."runId", f.classification, f.rows, f.trees,
           substring(f.bins FROM (array_position(f.samples, s.position) - 1) * cardinality(f.rows) + 1 FOR cardinality(f.rows)) AS bins
    FROM unnest(${keys.map((key) => key.runId)}::int[], ${keys.map((key) => key.classification)}::int[]) wanted("runId", classification)
    JOIN "StoredForest" f USING ("runId", classification)
    JOIN "Run" r ON r.id = f."runId"
    JOIN "Sample" s ON s."datasetId" = r."datasetId" AND s.name = ${sample} AND s.position = ANY(f.samples)`;
  return keys.map((key) => {
    const stored = found.find(
      ({ runId, classification }) => runId === key.runId && classification === key.classification,
    );
    if (!stored) return null;
    const forest = parseForest(stored.trees);
    const { classCount } = forest;
    const explainer = createExplainer(forest);
    const values = explainer.explain((gene) => stored.bins[gene]);
    return {
      ...key,
      baseValues: [...explainer.baseValues],
      probabilities: [...predictProbabilities(forest, { bins: stored.bins, sampleCount: 1 }, [0]).values],
      genes: stored.rows.map((position, gene) => ({
        position,
        values: [...values.subarray(gene * classCount, (gene + 1) * classCount)],
      })),
    };
  });
}
