import { classification } from '../../analyses/classification/classification.js';
import { predictionList } from '../../analyses/classification/classificationLists.js';
import type { ForestsSummary } from '../../analyses/classification/saveForests.js';
import { trainingColumns } from '../../analyses/classification/splits.js';
import type { EnrichmentSummary } from '../../analyses/enrichment/EnrichmentSummary.js';
import { geneSelection, RANDOM_SETS } from '../../analyses/geneSelection/geneSelection.js';
import type { GeneSelectionSummary } from '../../analyses/geneSelection/GeneSelectionSummary.js';
import { pick, sum } from '../../base/collections.js';
import type {
  ClassificationTuningArgs,
  Resolvers,
  ResolversParentTypes,
  TuningTrial,
} from '../../generated/graphql.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';
import type { Context } from '../Context.js';
import type { Result } from '../models/core.js';
import { analysisQuery, positionedId, pValue, resultId, run, summaryResult } from './fields.js';

function presentEvaluation({ runId, design, evaluation }: Result<ForestsSummary>): ResolversParentTypes['Evaluation'] {
  const splits = evaluation.splits.map(({ repeat, test }, index) => ({
    runId,
    number: index + 1,
    repeat,
    training: pick(design.samples, trainingColumns(design.samples.length, test)),
    test: pick(design.samples, test),
  }));
  return { ...evaluation, splits };
}

async function tuning(
  { runId }: { runId: number },
  { split = null }: ClassificationTuningArgs,
  { batches }: Context,
): Promise<TuningTrial[]> {
  const trials = await batches.rows('TuningTrial', { runId }, sql`position`);
  return trials.filter((trial) => trial.split === split).map((trial) => ({ ...trial, forest: fromJson(trial.forest) }));
}

/** Classification, and gene selection, which is one for each of its subsets. */
export const classificationResolvers: Resolvers = {
  Query: {
    classification: analysisQuery(classification),
    geneSelection: analysisQuery(geneSelection),
  },
  ClassificationRun: {
    result: ({ id, status }, _, { batches }) =>
      status === 'SUCCEEDED' ? batches.row('Classification', { runId: id }) : null,
  },
  Classification: {
    id: positionedId('classification'),
    run,
    subset: async ({ runId, position }, _, { batches }) =>
      (await batches.rows('GeneSubset', { runId }, sql`position`))[position],
    accuracyInterval: ({ accuracyLower, accuracyUpper }) => ({ lower: accuracyLower, upper: accuracyUpper }),
    chance({ accuracy, randomAccuracies: accuracies }) {
      if (accuracies.length === 0) return null;
      const asGood = accuracies.filter((other) => other >= accuracy).length;
      const p = (1 + asGood) / (1 + accuracies.length);
      const selectionHelped = asGood === 0 && accuracies.length < RANDOM_SETS ? null : p <= 0.05;
      return {
        accuracies,
        meanAccuracy: sum(accuracies) / accuracies.length,
        pValue: { ...pValue(Math.log10(p)), p },
        selectionHelped,
      };
    },
    classes: ({ classes }) => fromJson(classes),
    confusion: ({ confusion }) => fromJson(confusion),
    forest: ({ forest }) => fromJson(forest),
    predictions: ({ runId, position }, args, context) =>
      context.connection(predictionList(args), [runId, position], args),
    design: async ({ runId }, _, context) => (await context.summary<ForestsSummary>(runId)).design,
    accounting: async ({ runId }, _, context) => (await context.summary<ForestsSummary>(runId)).accounting,
    evaluation: async ({ runId }, _, context) => presentEvaluation(await context.summary<ForestsSummary>(runId)),
    tuning,
  },
  Prediction: {
    sample: async ({ runId, sample }, _, context) => (await context.samples(runId, [sample]))[0],
  },
  Split: {
    trainingSamples: ({ runId, training }, _, context) => context.samples(runId, training),
    testSamples: ({ runId, test }, _, context) => context.samples(runId, test),
  },
  GeneSelectionRun: { result: summaryResult<GeneSelectionSummary> },
  GeneSelection: {
    id: resultId,
    subsets: ({ runId }, _, { batches }) => batches.rows('GeneSubset', { runId }, sql`position`),
    enrichment: ({ enrichmentRunId }, _, context) => context.summary<EnrichmentSummary>(enrichmentRunId),
    evaluation: presentEvaluation,
    tuning,
  },
  GeneSubset: {
    id: positionedId('subset'),
    classification: ({ runId, position }, _, { batches }) => batches.row('Classification', { runId, position }),
  },
};
