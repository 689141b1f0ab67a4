import { pick } from '../../collections.js';
import { classificationMetrics } from '../../methods/classification/classificationMetrics.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import { wilsonInterval } from '../../methods/classification/wilsonInterval.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import { type Accounting, saveLedger } from '../common/summaries.js';
import type { TestChoice } from '../groups/chooseTest.js';
import { type Design, designOf } from '../groups/Design.js';
import type { Evaluated, ForestsPlan } from './evaluateSubsets.js';
import type { Evaluation } from './requestTraining.js';

/** What the summary of every run that grows forests holds. */
export interface ForestsSummary {
  design: Design;
  evaluation: Evaluation;
  accounting: Accounting;
}

async function saveClassification(
  db: Database,
  { runId, position }: { runId: number; position: number },
  { matrix, groups, training }: ForestsPlan,
  { reported, splits }: Evaluated,
): Promise<void> {
  const { levels, groupOf, subjectOf } = groups;
  const outcomes = splits.map(({ predictions }) => predictions[position]!);
  const predictions = outcomes.flatMap(({ probabilities }, split) =>
    mostProbableClasses(probabilities).map((predicted, row) => ({
      split,
      column: training.evaluation.splits[split].test[row],
      predicted,
      probabilities: [...rowOf(probabilities, row)],
    })),
  );
  const columns = predictions.map(({ column }) => column);
  const predicted = predictions.map((prediction) => prediction.predicted);
  const { classes, ...metrics } = classificationMetrics(pick(groupOf, columns), predicted, levels.length);
  // Repeats of a fold and samples of one subject are no independent evidence, so each subject counts once.
  const interval = wilsonInterval(metrics.accuracy, new Set(pick(subjectOf, columns)).size);
  await db.classification.create({
    data: {
      ...{ runId, position, ...metrics },
      geneCount: reported.subsets[position].length,
      accuracyLower: interval.lower,
      accuracyUpper: interval.upper,
      emptyFolds: outcomes.filter(({ hadGenes }) => !hadGenes).length,
      classes: classes.map((own, group) => ({ name: levels[group], ...own })),
      forest: toJson(reported.forest),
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

/** Stores a classification for each subset that was evaluated, at the subset's position, and every tuning trial. */
export async function saveForests(
  db: Database,
  runId: number,
  plan: ForestsPlan & { choice: TestChoice | null },
  evaluated: Evaluated,
): Promise<ForestsSummary> {
  const { reported, splits } = evaluated;
  for (const [position, prediction] of splits[0].predictions.entries()) {
    if (prediction) await saveClassification(db, { runId, position }, plan, evaluated);
  }
  const trials = [reported, ...splits].flatMap(({ tuning }, split) =>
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
  const accounting = await saveLedger(db, runId, reported.built.ledger);
  return { design: designOf(plan), evaluation: plan.training.evaluation, accounting };
}
