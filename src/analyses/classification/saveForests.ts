import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import { indexes, pick } from '../../collections.js';
import { classificationMetrics } from '../../methods/classification/classificationMetrics.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { RunContext } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import { saveRows } from '../common/geneSets.js';
import { type Accounting, saveLedger } from '../common/summaries.js';
import type { TestChoice } from '../groups/chooseTest.js';
import { type Design, designOf } from '../groups/Design.js';
import type { Evaluated, ForestsPlan } from './evaluateSubsets.js';
import { type ExplainedForest, explainForest } from './explainForest.js';
import type { Evaluation } from './requestTraining.js';
import { scorePredictions } from './scorePredictions.js';
import { saveForest } from './storedForests.js';

/** What the summary of every run that grows forests holds. */
export interface ForestsSummary {
  design: Design;
  evaluation: Evaluation;
  forest: ForestSettings;
  accounting: Accounting;
}

async function saveClassification(
  db: Database,
  { runId, position }: { runId: number; position: number },
  { matrix, groups, training }: ForestsPlan,
  { reported, splits }: Evaluated,
): Promise<void> {
  const { levels, groupOf, subjectOf } = groups;
  const outcomes = splits.map((split) => split.outcomes[position]);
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
      geneCount: reported.subsets[position].length,
      accuracyLower: accuracyInterval.lower,
      accuracyUpper: accuracyInterval.upper,
      randomAccuracies,
      emptyFolds: outcomes.filter(({ hadGenes }) => !hadGenes).length,
      classes: toJson(classes),
      forest: toJson(reported.settings),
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

async function saveTrials(db: Database, runId: number, { reported, splits }: Evaluated): Promise<void> {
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
}

/**
 * Explains the reported forests, summing onto `terms`. Returns what stores them: the subsets as gene sets, a
 * classification at the position of each that is not empty, and every tuning trial.
 */
export async function finishForests(
  plan: ForestsPlan & { choice: TestChoice | null },
  evaluated: Evaluated,
  terms: readonly TermGenes[],
  { threads, runId, progress }: RunContext,
): Promise<(db: Database) => Promise<ForestsSummary>> {
  const { evaluation } = plan.training;
  const { set, settings, subsets, forests } = evaluated.reported;
  const columns = evaluation.method === 'HOLDOUT' ? evaluation.splits[0].test : indexes(plan.matrix.samples.length);
  const explained = new Map<number, ExplainedForest>();
  for (const [position, forest] of forests.entries()) {
    progress(position / forests.length, 'Explaining forests');
    if (forest) explained.set(position, await explainForest(threads, forest, { set, settings, columns, terms }));
  }
  return async (db) => {
    await saveRows(db, runId, set.rows, subsets);
    for (const [position, forest] of explained) {
      await saveClassification(db, { runId, position }, plan, evaluated);
      await saveForest(db, { runId, classification: position }, forest, pick(plan.matrix.samples, columns));
    }
    await saveTrials(db, runId, evaluated);
    return {
      design: designOf(plan),
      evaluation,
      forest: settings,
      accounting: await saveLedger(db, runId, set.ledger),
    };
  };
}
