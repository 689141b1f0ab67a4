import type { NormalityTest, Resolvers } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, pValue, resultId, run, summaryResult } from '../../resolving/fields.js';
import { fromJson } from '../../store/Store.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';
import { geneTestList } from './geneTestList.js';

export type DifferentialExpressionModel = Result<DifferentialExpressionSummary>;
export type GeneTestModel = Stored.GeneTest & Stored.ResultRow;

function normalityTest(statistic: number | null, log10P: number | null): NormalityTest | null {
  return statistic === null || log10P === null ? null : { statistic, pValue: pValue(log10P) };
}

export const resolvers: Resolvers = {
  DifferentialExpressionRun: { result: summaryResult<DifferentialExpressionSummary> },
  DifferentialExpression: {
    id: resultId,
    tests: ({ runId }, args, context) => context.connection(geneTestList(args), [runId], args),
  },
  GeneTest: {
    id: positionedId('geneTest'),
    run,
    row: (test) => test,
    pValue: ({ log10P, adjusted }) => pValue(log10P, adjusted),
    medians: ({ medians }) => fromJson(medians),
    shapiroWilk: (test) => normalityTest(test.shapiroWilk, test.shapiroWilkLog10P),
    dagostinoPearson: (test) => normalityTest(test.dagostino, test.dagostinoLog10P),
  },
};
