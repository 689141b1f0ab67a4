import { groupBy, indexOfEach, pick } from '../../base/collections.js';
import type { RowDescription } from '../../catalog/matrix/MatrixRow.js';
import { classificationMetrics } from '../../methods/classification/classificationMetrics.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import { saveRows } from '../common/geneSets.js';
import { type Accounting, saveLedger } from '../common/summaries.js';
import type { TestChoice } from '../groups/chooseTest.js';
import { type Design, designOf } from '../groups/Design.js';
import type { FoldOutcome, ReportedForest } from './evaluateForests.js';
import type { ForestsPlan } from './ForestsPlan.js';
import type { Preparation } from './prepareForests.js';
import { saveImportance, type TermRows } from './saveImportance.js';
import { scorePredictions } from './scorePredictions.js';
import type { Evaluation } from './splits.js';
import { saveForest } from './storedForests.js';

/** What the summary of every run that grows forests holds. */
export interface ForestsSummary {
  design: Design;
  evaluation: Evaluation;
  forest: ForestSettings;
  accounting: Accounting;
  /** The most trees on which a subset's importance was measured. */
  importanceTrees: number;
}

/** What was learned from the reported training samples, and how the forests did. */
export interface Evaluated extends Pick<Preparation, 'subsets' | 'settings' | 'tuning' | 'ledger'> {
  rows: RowDescription[];
  /** Those onto which importance is summed. */
  terms: TermRows[];
  /** For each subset; null for an empty one. */
  forests: (ReportedForest | null)[];
  folds: FoldOutcome[];
}

async function saveClassification(
  db: Database,
  { runId, position }: { runId: number; position: number },
  { matrix, groups, training }: ForestsPlan,
  { subsets, settings, forests, folds }: Evaluated,
): Promise<void> {
  const { levels, groupOf, subjectOf } = groups;
  const { outcome, importance } = forests[position]!;
  const outcomes = outcome ? [outcome] : folds.map((fold) => fold.outcomes[position]);
  const predictions = outcomes.flatMap(({ probabilities }, split) =>
    mostProbableClasses(probabilities).map((predicted, row) => ({
      split,
      column: training.evaluation.splits[split].test[row],
      predicted,
      probabilities: [...rowOf(probabilities, row)],
    })),
  );
  const actual = predictions.map(({ column }) => groupOf[column]);
  const { accuracyInterval, sampleCount, classes, ...metrics } = scorePredictions(
    predictions.map(({ column, predicted }) => ({ actual: groupOf[column], predicted, subject: subjectOf[column] })),
    levels,
  );
  const randomAccuracies = outcomes[0].random.map((_, set) => {
    const guessed = outcomes.flatMap(({ random }) => mostProbableClasses(random[set]));
    return classificationMetrics(actual, guessed, levels.length).accuracy;
  });
  await db.classification.create({
    data: {
      runId,
      position,
      ...metrics,
      geneCount: subsets[position].length,
      accuracyLower: accuracyInterval.lower,
      accuracyUpper: accuracyInterval.upper,
      randomAccuracies,
      importanceTrees: importance.trees,
      emptyFolds: outcomes.filter(({ hadGenes }) => !hadGenes).length,
      classes: toJson(classes),
      forest: toJson(settings),
    },
  });
  await insertRows(
    db,
    'Prediction',
    predictions.map(({ split, column, predicted, probabilities }, index) => ({
      runId,
      classification: position,
      position: index,
      split: split + 1,
      sample: matrix.samples[column],
      actual: levels[groupOf[column]],
      predicted: levels[predicted],
      probabilities,
    })),
  );
}

async function saveTrials(db: Database, runId: number, reported: Evaluated): Promise<void> {
  const trials = [reported, ...reported.folds].flatMap(({ tuning }, split) =>
    (tuning?.trials ?? []).map(({ settings, accuracy, foldAccuracies }, index) => ({
      split: split === 0 ? null : split,
      number: index + 1,
      best: index === tuning?.best,
      forest: toJson(settings),
      accuracy,
      foldAccuracies,
    })),
  );
  await insertRows(
    db,
    'TuningTrial',
    trials.map((trial, position) => ({ runId, position, ...trial })),
  );
}

/** The reported matrix's rows, and then any others that the forest of a fold splits on. */
function resultRows({ rows, folds }: Evaluated): RowDescription[] {
  const byPosition = new Map(rows.map((row) => [row.position, row]));
  for (const row of folds.flatMap(({ forests }) => forests.flatMap((forest) => forest.rows))) {
    if (!byPosition.has(row.position)) byPosition.set(row.position, row);
  }
  return [...byPosition.values()];
}

/** Stores the subsets as gene sets, a classification at the position of each that is not empty, and every tuning trial. */
export async function saveForests(
  db: Database,
  runId: number,
  plan: ForestsPlan & { choice: TestChoice | null },
  evaluated: Evaluated,
): Promise<ForestsSummary> {
  const { subsets, settings, ledger, forests, folds, terms } = evaluated;
  const rows = resultRows(evaluated);
  const rowAt = indexOfEach(rows.map(({ position }) => position));
  const rowOfGene = indexOfEach(evaluated.rows.map(({ gene }) => gene?.id));
  await saveRows(db, runId, rows, subsets);
  for (const [position, reported] of forests.entries()) {
    if (!reported) continue;
    const key = { runId, classification: position };
    const { detached, scale, importance } = reported;
    const ofFolds = folds
      .map((fold) => fold.forests[position])
      .map((forest) => ({ ...forest, rows: forest.rows.map((row) => rowAt.get(row.position)!) }));
    const stored = [detached, ...ofFolds];
    await saveClassification(db, { runId, position }, plan, evaluated);
    for (const [split, forest] of stored.entries()) {
      const samples = pick(plan.matrix.samples, forest.columns);
      await saveForest(db, { ...key, split }, { ...forest, samples, scale: split === 0 ? scale : null });
    }
    const used = new Set([...importance.genes.map(({ gene }) => gene), ...stored.flatMap((forest) => forest.rows)]);
    const usedRows = groupBy(used, (row) => rowOfGene.get(rows[row].gene?.id) ?? -1);
    await saveImportance(db, key, { importance, classCount: plan.groups.levels.length, terms, usedRows });
  }
  await saveTrials(db, runId, evaluated);
  return {
    design: designOf(plan),
    evaluation: plan.training.evaluation,
    forest: settings,
    importanceTrees: Math.max(...forests.map((forest) => forest?.importance.trees ?? 0)),
    accounting: await saveLedger(db, runId, ledger),
  };
}
