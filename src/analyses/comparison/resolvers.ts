import { pick } from '../../base/collections.js';
import type { PValue, Resolvers, SetComparisonResolvers, StudyOutcome } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import { jaccard, type OverlapCounts, overlapLog10P } from '../../methods/comparison/measureOverlap.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId, pValue, resultId, run, summaryResult, term } from '../../resolving/fields.js';
import type { PagedList } from '../../store/pagedList.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import type { GeneTestModel } from '../differentialExpression/resolvers.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import type { ListedTermTest } from '../enrichment/termTestList.js';
import type { Evidence } from './combineContrasts.js';
import type { ContrastPair } from './comparePairs.js';
import * as lists from './comparisonLists.js';
import type { EffectPair } from './comparisonLists.js';
import type { ComparisonSummary, Contrast } from './ComparisonSummary.js';
import { isSignificantTerm } from './isSignificantTerm.js';
import { heterogeneity, pooledEffect } from './pooledEffect.js';

export type ComparisonModel = Result<ComparisonSummary>;
export type ContrastModel = Contrast;
export type ContrastPairModel = Result<ContrastPair> & { contrasts: Contrast[] };
export type OverlapModel = OverlapCounts;
export type EffectPairModel = EffectPair;
export type SetComparisonModel = Stored.TermComparison;
export type TermCellModel = Cell<ListedTermTest>;
export type SetCellModel = Cell<ListedTermTest>;
export type GeneCellModel = Cell<GeneTestModel>;

const evidenceFields = {
  run,
  combined: ({ combinedLog10P: log10P, combinedAdjusted }: Evidence): PValue | null =>
    log10P === null ? null : pValue(log10P, combinedAdjusted),
  replication: ({ replicationLog10P: log10P, replicationAdjusted }: Evidence): PValue | null =>
    log10P === null ? null : pValue(log10P, replicationAdjusted),
  heterogeneity,
};

/** A line of a table: what each contrast's own run has at the line's positions. */
async function cellsOf<Test>(
  { runId, tests }: Result<Evidence>,
  context: Context,
  column: {
    list: PagedList<Test>;
    run: 'enrichmentRunId' | 'testsRunId';
    isSignificant: (test: Test, summary: ComparisonSummary) => boolean;
  },
): Promise<Cell<Test>[]> {
  const summary = await context.summary<ComparisonSummary>(runId);
  return Promise.all(
    summary.contrasts.map(async (contrast, index): Promise<Cell<Test>> => {
      if (tests[index] < 0) return { contrast, outcome: 'NOT_TESTED', test: null };
      const [test] = await context.whole(column.list, [contrast[column.run], tests[index]]);
      return { contrast, outcome: column.isSignificant(test, summary) ? 'SIGNIFICANT' : 'NOT_SIGNIFICANT', test };
    }),
  );
}

const termFields: SetComparisonResolvers = {
  ...evidenceFields,
  id: positionedId('termComparison'),
  oddsRatio: (evidence) => pooledEffect(evidence, Math.exp),
  studies: (line, _, context) =>
    cellsOf(line, context, {
      list: lists.termCell,
      run: 'enrichmentRunId',
      isSignificant: (test, { termThreshold }) => isSignificantTerm(test, termThreshold),
    }),
};

function pairsOf({ runId, pairs, contrasts }: Result<ComparisonSummary>): ContrastPairModel[] {
  return pairs.map((pair) => ({ ...pair, runId, contrasts: pick(contrasts, [pair.first, pair.second]) }));
}

export const resolvers: Resolvers = {
  ComparisonRun: { result: summaryResult<ComparisonSummary> },
  Comparison: {
    id: resultId,
    pairs: pairsOf,
    pair: (summary, { first, second }) =>
      pairsOf(summary).find((pair) => pair.first === first - 1 && pair.second === second - 1),
    terms: ({ runId }, args, context) => context.connection(lists.termComparisonList(args), [runId], args),
    sets: ({ runId }, args, context) => context.connection(lists.setComparisonList(args), [runId], args),
    genes: ({ runId }, args, context) => context.connection(lists.geneComparisonList(args), [runId], args),
  },
  Contrast: {
    dataset: ({ datasetId }, _, { batches }) => batches.row('Dataset', { id: datasetId }),
    enrichment: ({ enrichmentRunId }, _, context) => context.summary<EnrichmentSummary>(enrichmentRunId),
    differentialExpression: ({ testsRunId }, _, context) => context.summary<DifferentialExpressionSummary>(testsRunId),
  },
  ContrastPair: {
    first: ({ contrasts }) => contrasts[0],
    second: ({ contrasts }) => contrasts[1],
    effects: ({ runId, contrasts }, args, context) =>
      context.connection(lists.effectPairList(contrasts), [runId], args),
  },
  Overlap: {
    expectedCount: ({ universeSize, firstCount, secondCount }) =>
      universeSize && (firstCount * secondCount) / universeSize,
    jaccard,
    pValue: (counts) => pValue(overlapLog10P(counts)),
  },
  EffectPair: { gene: ({ geneId }, _, { batches }) => batches.row('Gene', { id: geneId }) },
  TermComparison: { ...termFields, term: ({ termId }, _, context) => term({ termId: termId! }, _, context) },
  SetComparison: { ...termFields, set: ({ setId }, _, { batches }) => batches.row('CollectionSet', { id: setId! }) },
  GeneComparison: {
    ...evidenceFields,
    id: positionedId('geneComparison'),
    gene: ({ geneId }, _, { batches }) => batches.row('Gene', { id: geneId }),
    effect: (evidence) => pooledEffect(evidence),
    studies: (line, _, context) =>
      cellsOf(line, context, {
        list: lists.geneCell,
        run: 'testsRunId',
        isSignificant: (test, { geneThreshold }) => test.adjusted < geneThreshold,
      }),
  },
};

export interface Cell<Test> {
  contrast: Contrast;
  outcome: StudyOutcome;
  test: Test | null;
}
