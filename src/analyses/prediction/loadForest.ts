import { pick, sortedSet } from '../../base/collections.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { ResultRow } from '../../generated/prisma/client.js';
import { impurityImportance } from '../../methods/explanation/impurityImportance.js';
import type { Forest } from '../../methods/forest/Forest.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { RunContext } from '../../runs/Analysis.js';
import { type Database, fromJson } from '../../store/Store.js';
import type { TrainingScale } from '../classification/detachForest.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { type ForestKey, parseForest, parsePairs } from '../classification/storedForests.js';

export type TrainedRow = Pick<ResultRow, 'position' | 'labels' | 'geneId'>;

/** A stored forest, with all that it takes to apply it elsewhere. */
export interface LoadedForest {
  plan: ForestsPlan;
  forest: Forest;
  scale: TrainingScale;
  /** The rows of its run's matrix. */
  rows: TrainedRow[];
  /** Those that it splits on. */
  used: TrainedRow[];
  /** As its trees number them: each is one of those rows, or a pair. */
  features: { rows: TrainedRow[]; impurity: number }[];
}

export async function loadPlan(db: Database, runId: number): Promise<ForestsPlan> {
  return fromJson((await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { plan: true } })).plan);
}

export async function loadForest(db: Database, key: ForestKey): Promise<LoadedForest> {
  const { runId } = key;
  const stored = await db.storedForest.findUniqueOrThrow({
    where: { runId_classification_split: { ...key, split: 0 } },
    omit: { bins: true },
  });
  const rows = await db.resultRow.findMany({
    // The others are there only for the forests of folds.
    where: { runId, sets: { isEmpty: false } },
    select: { position: true, labels: true, geneId: true },
    orderBy: { position: 'asc' },
  });
  const { forest: settings } = await db.classification.findUniqueOrThrow({
    where: { runId_position: { runId, position: key.classification } },
    select: { forest: true },
  });
  const forest = parseForest(stored.trees);
  const impurities = impurityImportance(forest, fromJson<ForestSettings>(settings).criterion);
  const used = pick(rows, stored.rows);
  const features =
    stored.pairs.length > 0 ? parsePairs(stored.pairs).map((pair) => pick(used, pair)) : used.map((row) => [row]);
  return {
    plan: await loadPlan(db, runId),
    forest,
    scale: JSON.parse(stored.scale!) as TrainingScale,
    rows,
    used,
    features: features.map((parts, feature) => ({ rows: parts, impurity: impurities.get(feature) ?? 0 })),
  };
}

/** The names of the genes among which a matrix's values were ranked. */
export async function rankedGenes(context: RunContext, plan: MatrixPlan): Promise<string[]> {
  const source = await MatrixSource.load(context, plan);
  return sortedSet(source.requestedRows().map(({ gene, label }) => gene?.accession ?? label));
}
