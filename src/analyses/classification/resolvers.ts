import { pick, sum } from '../../base/collections.js';
import type { ClassificationTuningArgs, Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import type { TuningTrial } from '../../generated/prisma/client.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId, pValue, run } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';
import { RANDOM_SETS } from '../geneSelection/geneSelection.js';
import { predictionList } from './classificationLists.js';
import { explanationResolvers } from './explanationResolvers.js';
import type { ForestsSummary } from './saveForests.js';
import { trainingColumns } from './splits.js';

export type SplitModel = { runId: number; number: number; repeat: number; training: number[]; test: number[] };

export function presentEvaluation({
  runId,
  design,
  evaluation,
}: Result<ForestsSummary>): ResolversParentTypes['Evaluation'] {
  const splits = evaluation.splits.map(({ repeat, test }, index) => ({
    runId,
    number: index + 1,
    repeat,
    training: pick(design.samples, trainingColumns(design.samples.length, test)),
    test: pick(design.samples, test),
  }));
  return { ...evaluation, splits };
}

export async function tuning(
  { runId }: { runId: number },
  { split = null }: ClassificationTuningArgs,
  { batches }: Context,
): Promise<TuningTrial[]> {
  return (await batches.rows('TuningTrial', { runId }, sql`position`)).filter((trial) => trial.split === split);
}

const forestResolvers: Resolvers = {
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
  TuningTrial: { forest: ({ forest }) => fromJson(forest) },
  Split: {
    trainingSamples: ({ runId, training }, _, context) => context.samples(runId, training),
    testSamples: ({ runId, test }, _, context) => context.samples(runId, test),
  },
};

export const resolvers = [forestResolvers, explanationResolvers];
