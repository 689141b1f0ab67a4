import type { DifferentialExpressionSummary } from '../../analyses/differentialExpression/DifferentialExpressionSummary.js';
import { enrichment, SELECTED_SET } from '../../analyses/enrichment/enrichment.js';
import type { EnrichmentSummary } from '../../analyses/enrichment/EnrichmentSummary.js';
import { representedList, setTestList, testedGeneList } from '../../analyses/enrichment/termTestList.js';
import type { Resolvers, SetTestResolvers } from '../../generated/graphql.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import {
  analysisQuery,
  positionedId,
  pValue,
  resultId,
  run,
  setRows,
  setTerms,
  summaryResult,
  term,
} from './fields.js';

const testFields: SetTestResolvers = {
  id: positionedId('test'),
  fisher: ({ fisherLog10P, fisherAdjusted }) => pValue(fisherLog10P, fisherAdjusted),
  ks: ({ ksLog10P, ksAdjusted }) => (ksLog10P === null ? null : pValue(ksLog10P, ksAdjusted)),
  matched: ({ matchedLog10P: log10P, matchedAdjusted }) => (log10P === null ? null : pValue(log10P, matchedAdjusted)),
  oddsRatio: ({ universeSize, universeSelected, annotatedCount, selectedCount }) =>
    oddsRatio({ universeSize, selectedCount: universeSelected, termSize: annotatedCount, termSelected: selectedCount }),
  genes: ({ runId, position }, args, context) => context.connection(testedGeneList, [runId, position], args),
};

export const enrichmentResolvers: Resolvers = {
  Query: { enrichment: analysisQuery(enrichment) },
  EnrichmentRun: { result: summaryResult<EnrichmentSummary> },
  Enrichment: {
    id: resultId,
    terms: ({ runId }, args, context) => setTerms({ runId, position: SELECTED_SET }, args, context),
    sets: ({ runId }, args, context) => context.connection(setTestList(args), [runId, SELECTED_SET], args),
    selectedGenes: ({ runId }, args, context) => setRows({ runId, position: SELECTED_SET }, args, context),
    differentialExpression: ({ testsRunId }, _, context) =>
      testsRunId === null ? null : context.summary<DifferentialExpressionSummary>(testsRunId),
  },
  TermTest: {
    ...testFields,
    run,
    term: ({ termId }, _, context) => term({ termId: termId! }, _, context),
    bicluster: ({ runId, geneSet }, _, { batches }) => batches.row('Bicluster', { runId, position: geneSet }),
    representative: ({ representative: termId }, _, context) => (termId === null ? null : term({ termId }, _, context)),
    represents: ({ runId, position }, _, context) => context.whole(representedList, [runId, position]),
  },
  SetTest: {
    ...testFields,
    set: ({ setId }, _, { batches }) => batches.row('CollectionSet', { id: setId! }),
  },
};
