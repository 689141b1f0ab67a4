import type { Resolvers, SetTestResolvers } from '../../generated/graphql.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, pValue, resultId, run, summaryResult, term } from '../../resolving/fields.js';
import { setRows } from '../common/setRows.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import { SELECTED_SET } from './enrichment.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { setTerms } from './setTerms.js';
import { type ListedTermTest, representedList, setTestList, testedGeneList } from './termTestList.js';

export type EnrichmentModel = Result<EnrichmentSummary>;
export type TermTestModel = ListedTermTest;
export type SetTestModel = ListedTermTest;

const testFields: SetTestResolvers = {
  id: positionedId('test'),
  fisher: ({ fisherLog10P, fisherAdjusted }) => pValue(fisherLog10P, fisherAdjusted),
  ks: ({ ksLog10P, ksAdjusted }) => (ksLog10P === null ? null : pValue(ksLog10P, ksAdjusted)),
  matched: ({ matchedLog10P: log10P, matchedAdjusted }) => (log10P === null ? null : pValue(log10P, matchedAdjusted)),
  oddsRatio: ({ universeSize, universeSelected, annotatedCount, selectedCount }) =>
    oddsRatio({ universeSize, selectedCount: universeSelected, termSize: annotatedCount, termSelected: selectedCount }),
  genes: ({ runId, position }, args, context) => context.connection(testedGeneList, [runId, position], args),
};

export const resolvers: Resolvers = {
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
