import { pick } from '../../base/collections.js';
import type { Resolvers, SetComparisonResolvers, StudyOutcome } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import { jaccard, type OverlapCounts, overlapLog10P } from '../../methods/comparison/measureOverlap.js';
import type { Context, Result } from '../../resolving/Context.js';
import { positionedId, pValue } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { acrossRuns, pagesOf, rowAt, SAME_GENE, SAME_TERM } from '../common/ResultTable.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import type { GeneTestModel } from '../differentialExpression/resolvers.js';
import { GENE_TESTS } from '../differentialExpression/tables.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { type ListedTermTest, TERM_TESTS } from '../enrichment/tables.js';
import type { Evidence } from './combineContrasts.js';
import type { ContrastPair } from './comparePairs.js';
import type { ComparisonSummary, Contrast } from './ComparisonSummary.js';
import { isSignificantTerm } from './isSignificantTerm.js';
import { heterogeneity, pooledEffect } from './pooledEffect.js';
import { COMPARED_GENES, COMPARED_SETS, COMPARED_TERMS, type EffectPair, effectPairList } from './tables.js';

export type ComparisonModel = Result<ComparisonSummary>;
export type ContrastModel = Contrast;
export type ContrastPairModel = Result<ContrastPair> & { contrasts: Contrast[] };
export type OverlapModel = OverlapCounts;
export type EffectPairModel = EffectPair;
export type SetComparisonModel = Stored.TermComparison;
export type TermCellModel = Cell<ListedTermTest>;
export type SetCellModel = Cell<ListedTermTest>;
export type GeneCellModel = Cell<GeneTestModel | Stored.ImportedScore>;
export type CombinedShiftModel = Stored.TermComparison;
export type ComparisonLineModel = Result<Evidence>;

export interface Cell<Test> {
  contrast: Contrast;
  outcome: StudyOutcome;
  test: Test | null;
}

/** A line of a table: what each contrast's own run has at the line's positions. */
async function cellsOf<Test>(
  { runId, tests }: Result<Evidence>,
  context: Context,
  testAt: (contrast: Contrast, position: number) => Promise<Test>,
  isSignificant: (test: Test, summary: ComparisonSummary) => boolean,
): Promise<Cell<Test>[]> {
  const summary = await context.summary<ComparisonSummary>(runId);
  return Promise.all(
    summary.contrasts.map(async (contrast, index): Promise<Cell<Test>> => {
      if (tests[index] < 0) return { contrast, outcome: 'NOT_TESTED', test: null };
      const test = await testAt(contrast, tests[index]);
      return { contrast, outcome: isSignificant(test, summary) ? 'SIGNIFICANT' : 'NOT_SIGNIFICANT', test };
    }),
  );
}

const termFields: SetComparisonResolvers = {
  id: positionedId('termComparison'),
  shift: (line) => (line.shiftUp === null ? null : line),
  oddsRatio: (evidence) => pooledEffect(evidence, Math.exp),
  studies: (line, _, context) =>
    cellsOf(
      line,
      context,
      ({ enrichmentRunId }, position) => rowAt(TERM_TESTS, context, enrichmentRunId, position),
      (test, { termThreshold }) => isSignificantTerm(test, termThreshold),
    ),
};

function pairsOf({ runId, pairs, contrasts }: Result<ComparisonSummary>): ContrastPairModel[] {
  return pairs.map((pair) => ({ ...pair, runId, contrasts: pick(contrasts, [pair.first, pair.second]) }));
}

export const resolvers: Resolvers = {
  Comparison: {
    findings: ({ findings = [] }) => findings,
    pairs: pairsOf,
    pair: (summary, { first, second }) =>
      pairsOf(summary).find((pair) => pair.first === first - 1 && pair.second === second - 1),
    terms: pagesOf(COMPARED_TERMS),
    sets: pagesOf(COMPARED_SETS),
    genes: pagesOf(COMPARED_GENES),
  },
  Gene: { comparisons: acrossRuns(COMPARED_GENES, { where: sql`t."geneId" = ${SAME_GENE}` }) },
  Term: { comparisons: acrossRuns(COMPARED_TERMS, { where: sql`t."termId" = ${SAME_TERM}` }) },
  Contrast: {
    enrichment: ({ enrichmentRunId }, _, context) => context.summary<EnrichmentSummary>(enrichmentRunId),
    differentialExpression: ({ testsRunId }, _, context) =>
      testsRunId === null ? null : context.summary<DifferentialExpressionSummary>(testsRunId),
    place: ({ number, place = number }) => place,
    async name({ datasetId, resultsId, within }, _, { batches }) {
      const { name } = await (datasetId === null
        ? batches.row('ImportedResults', { id: resultsId })
        : batches.row('Dataset', { id: datasetId }));
      return within ? `${name}, ${within}` : name;
    },
  },
  CombinedShift: {
    up: ({ shiftUp }) => shiftUp!,
    significant: ({ shifted }) => shifted,
    replicated: ({ shiftReplicated }) => shiftReplicated,
    restsOnStudy: ({ shiftRestsOnStudy }) => shiftRestsOnStudy,
  },
  GeneCell: {
    test: ({ test }) => (test && 'runId' in test ? test : null),
    imported: ({ test }) => (test && 'resultsId' in test ? test : null),
  },
  ContrastPair: {
    first: ({ contrasts }) => contrasts[0],
    second: ({ contrasts }) => contrasts[1],
    effects: ({ runId, contrasts }, args, context) => context.connection(effectPairList(contrasts), { runId }, args),
  },
  Overlap: {
    expectedCount: ({ universeSize, firstCount, secondCount }) =>
      universeSize && (firstCount * secondCount) / universeSize,
    jaccard,
    pValue: (counts) => pValue(overlapLog10P(counts)),
  },
  ComparisonLine: { heterogeneity },
  TermComparison: termFields,
  SetComparison: termFields,
  GeneComparison: {
    id: positionedId('geneComparison'),
    effect: (evidence) => pooledEffect(evidence),
    studies: (line, _, context) =>
      cellsOf(
        line,
        context,
        ({ testsRunId, resultsId }, position): Promise<GeneTestModel | Stored.ImportedScore> =>
          testsRunId === null
            ? context.batches.row('ImportedScore', { resultsId, position })
            : rowAt(GENE_TESTS, context, testsRunId, position),
        (test, { geneThreshold }) => (test.adjusted ?? 1) < geneThreshold,
      ),
  },
};
