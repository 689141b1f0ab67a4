import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { sortedSet } from '../../collections.js';
import type { ResultRow } from '../../generated/prisma/client.js';
import type { Forest } from '../../methods/forest/Forest.js';
import type { RunContext } from '../../runs/Analysis.js';
import { type Database, fromJson } from '../../store/Store.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import type { TrainingScale } from '../classification/explainForest.js';
import { type ForestKey, parseForest } from '../classification/storedForests.js';

export type TrainedRow = Pick<ResultRow, 'position' | 'labels' | 'geneId'>;

/** A stored forest, with all that it takes to apply it elsewhere. */
export interface LoadedForest {
  plan: ForestsPlan;
  forest: Forest;
  scale: TrainingScale;
  /** The rows of its run's matrix. */
  rows: TrainedRow[];
  /** Those that it splits on, as its trees number them. */
  used: (TrainedRow & { impurity: number })[];
}

export async function loadPlan(db: Database, runId: number): Promise<ForestsPlan> {
  return fromJson((await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { plan: true } })).plan);
}

export async function loadForest(db: Database, key: ForestKey): Promise<LoadedForest> {
  const { runId } = key;
  const stored = await db.storedForest.findUniqueOrThrow({
    where: { runId_classification: key },
    omit: { bins: true },
  });
  const rows = await db.resultRow.findMany({
    where: { runId },
    select: { position: true, labels: true, geneId: true },
    orderBy: { position: 'asc' },
  });
  const importances = await db.geneImportance.findMany({ where: key, orderBy: { position: 'asc' } });
  return {
    plan: await loadPlan(db, runId),
    forest: parseForest(stored.trees),
    scale: JSON.parse(stored.scale) as TrainingScale,
    rows,
    used: importances.map(({ position, impurity }) => ({ ...rows[position], impurity })),
  };
}

/** The names of the genes among which a matrix's values were ranked. */
export async function rankedGenes(context: RunContext, plan: MatrixPlan): Promise<string[]> {
  const source = await MatrixSource.load(context, plan);
  return sortedSet(source.requestedRows().map(({ gene, label }) => gene?.accession ?? label));
}
