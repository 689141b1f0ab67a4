import { pick } from '../../collections.js';
import { classificationMetrics } from '../../methods/classification/classificationMetrics.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import { saveRows, type StorableRow } from '../common/geneSets.js';
import { type Accounting, saveLedger } from '../common/summaries.js';
import type { TestChoice } from '../groups/chooseTest.js';
import { type Design, designOf } from '../groups/Design.js';
import type { FoldOutcome, ReportedForest } from './evaluateForests.js';
import type { ForestsPlan } from './ForestsPlan.js';
import type { Preparation } from './prepareForests.js';
import { type Evaluation, explainedColumns } from './requestTraining.js';
import { scorePredictions } from './scorePredictions.js';
import { saveForest } from './storedForests.js';

/** What the summary of every run that grows forests holds. */
export interface ForestsSummary {
  design: Design;
  evaluation: Evaluation;
  forest: ForestSettings;
  accounting: Accounting;
}

/** What was learned from the reported training samples, and how the forests did. */
export interface Evaluated extends Pick<Preparation, 'subsets' | 'settings' | 'tuning' | 'ledger'> {
  rows: StorableRow[];
  /** For each subset. */
  forests: ReportedForest[];
  folds: FoldOutcome[];
}

async function saveClassification(
  db: Database,
  { runId, position }: { runId: number; position: number },
  { matrix, groups, training }: ForestsPlan,
  { subsets, settings, forests, folds }: Evaluated,
): Promise<void> {
  const { levels, groupOf, subjectOf } = groups;
  const { outcome } = forests[position];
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
      ...{ runId, position, ...metrics },
      geneCount: subsets[position].length,
      accuracyLower: accuracyInterval.lower,
      accuracyUpper: accuracyInterval.upper,
      randomAccuracies,
      emptyFolds: outcomes.filter(({ hadGenes }) => !hadGenes).length,
      classes: toJson(classes),
      forest: toJson(settings),
    },
  });
  await insertRows(
    db,
    'Prediction',
    predictions.map(({ split, column, predicted, probabilities }, index) => ({
      ...{ runId, classification: position, position: index, split: split + 1, sample: matrix.samples[column] },
      ...{ actual: levels[groupOf[column]], predicted: levels[predicted], probabilities },
    })),
  );
}

async function saveTrials(db: Database, runId: number, reported: Evaluated): Promise<void> {
  const trials = [reported, ...reported.folds].flatMap(({ tuning }, split) =>
    (tuning?.trials ?? []).map(({ settings, accuracy, foldAccuracies }, index) => ({
      ...{ split: split === 0 ? null : split, number: index + 1, best: index === tuning?.best },
      ...{ forest: toJson(settings), accuracy, foldAccuracies },
    })),
  );
  await insertRows(
    db,
    'TuningTrial',
    trials.map((trial, position) => ({ runId, position, ...trial })),
  );
}

/** Stores the subsets as gene sets, a classification at the position of each that is not empty, and every tuning trial. */
export async function saveForests(
  db: Database,
  runId: number,
  plan: ForestsPlan & { choice: TestChoice | null },
  evaluated: Evaluated,
): Promise<ForestsSummary> {
  const { evaluation } = plan.training;
  const { rows, subsets, settings, ledger, forests } = evaluated;
  const samples = pick(plan.matrix.samples, explainedColumns(plan.matrix.samples.length, evaluation));
  await saveRows(db, runId, rows, subsets);
  for (const [position, { explained }] of forests.entries()) {
    if (!explained) continue;
    await saveClassification(db, { runId, position }, plan, evaluated);
    await saveForest(db, { runId, classification: position }, explained, samples);
  }
  await saveTrials(db, runId, evaluated);
  return { design: designOf(plan), evaluation, forest: settings, accounting: await saveLedger(db, runId, ledger) };
}
