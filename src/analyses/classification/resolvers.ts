import { pick } from '../../base/collections.js';
import type { ClassificationTuningArgs, Resolvers, ResolversParentTypes } from '../../generated/graphql.js';
import type { TuningTrial } from '../../generated/prisma/client.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { pagesOf } from '../common/ResultTable.js';
import { explanationResolvers } from './explanationResolvers.js';
import type { ForestsSummary } from './saveForests.js';
import { trainingColumns } from './splits.js';
import { PREDICTIONS } from './tables.js';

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
    accuracyInterval: ({ accuracyLower, accuracyUpper }) => ({ lower: accuracyLower, upper: accuracyUpper }),
    predictions: pagesOf(PREDICTIONS),
    design: async ({ runId }, _, context) => (await context.summary<ForestsSummary>(runId)).design,
    accounting: async ({ runId }, _, context) => (await context.summary<ForestsSummary>(runId)).accounting,
    evaluation: async ({ runId }, _, context) => presentEvaluation(await context.summary<ForestsSummary>(runId)),
    tuning,
  },
  Split: {
    trainingSamples: ({ runId, training }, _, context) => context.samples(runId, training),
    testSamples: ({ runId, test }, _, context) => context.samples(runId, test),
  },
};

export const resolvers = [forestResolvers, explanationResolvers];
