import type { DifferentialExpressionSummary } from '../../analyses/differentialExpression/differentialExpression.js';
import { enrichment, type EnrichmentSummary, SELECTED_SET } from '../../analyses/enrichment/enrichment.js';
import type { Resolvers } from '../../generated/graphql.js';
import { publicId } from '../../publicIds.js';
import { analysisQuery, pValue, resultId, setRows, setTerms, summaryResult, term } from './fields.js';

export const enrichmentResolvers: Resolvers = {
  Query: { enrichment: analysisQuery(enrichment) },
  EnrichmentRun: { result: summaryResult<EnrichmentSummary> },
  Enrichment: {
    id: resultId,
    terms: ({ runId }, args, context) => setTerms({ runId, position: SELECTED_SET }, args, context),
    selectedGenes: ({ runId }, args, context) => setRows({ runId, position: SELECTED_SET }, args, context),
    differentialExpression: ({ testsRunId }, _, context) =>
      testsRunId === null ? null : context.summary<DifferentialExpressionSummary>(testsRunId),
  },
  TermTest: {
    id: ({ runId, geneSet, position }) => publicId('termTest', runId, geneSet, position),
    term,
    fisher: ({ fisherLog10P, fisherAdjusted }) => pValue(fisherLog10P, fisherAdjusted),
    ks: ({ ksLog10P, ksAdjusted }) => (ksLog10P === null ? null : pValue(ksLog10P, ksAdjusted)),
  },
};
