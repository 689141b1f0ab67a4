import { differentialExpression } from '../../analyses/differentialExpression/differentialExpression.js';
import type { DifferentialExpressionSummary } from '../../analyses/differentialExpression/DifferentialExpressionSummary.js';
import { geneTestList } from '../../analyses/differentialExpression/geneTestList.js';
import type { NormalityTest, Resolvers } from '../../generated/graphql.js';
import { fromJson } from '../../store/Store.js';
import { analysisQuery, positionedId, pValue, resultId, run, summaryResult } from './fields.js';

function normalityTest(statistic: number | null, log10P: number | null): NormalityTest | null {
  return statistic === null || log10P === null ? null : { statistic, pValue: pValue(log10P) };
}

export const differentialExpressionResolvers: Resolvers = {
  Query: { differentialExpression: analysisQuery(differentialExpression) },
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
