import {
  type Columns,
  named,
  otherTest,
  type OtherTest,
  pValue,
  SET_COLUMNS,
  spread,
  stored,
  TERM_COLUMNS,
} from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { Prisma } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { contains, type PagedList, sql, type Sql } from '../../store/pagedList.js';
import {
  amongGenes,
  atLeast,
  atMost,
  below,
  equals,
  SET_FILTERS,
  TERM_FILTERS,
  WITH_SET,
  WITH_TERM,
} from '../common/filters.js';
import type { Order, ResultTable } from '../common/ResultTable.js';
import { otherTermTest } from '../enrichment/termTestColumns.js';
import type { Evidence } from './combineContrasts.js';
import type { ComparisonSummary, Contrast } from './ComparisonSummary.js';
import { heterogeneity, pooledEffect } from './pooledEffect.js';

const t = columnsOf('TermComparison');
const { up, geneId } = columnsOf('GeneComparison');

const FILTERS = {
  replicated: equals(t.replicated),
  maxAdjusted: below(t.combinedAdjusted),
  minTested: atLeast(t.testedCount),
};

const SHIFT_FILTERS = { shifted: equals(sql`coalesce(${t.shifted}, FALSE)`), up: equals(t.shiftUp) };

const ordersWith = (name: Sql, shift: Sql | null = t.competitiveLog10P): Record<Api.ComparisonOrder, Order> => ({
  COMBINED: null,
  REPLICATION: t.replicationLog10P,
  SHIFT: shift,
  EFFECT: t.effect,
  HETEROGENEITY: sql`greatest(0, ${t.cochranQ} - ${t.pooledCount} + 1) / nullif(${t.cochranQ}, 0)`,
  SIGNIFICANT_COUNT: t.significantCount,
  NAME: { text: name },
});

function evidenceColumns(effect: string, transform?: (value: number) => number): Columns[] {
  const pooled: Columns = {
    names: [effect, `${effect}Lower`, `${effect}Upper`, 'cochranQ', 'heterogeneityP', 'iSquared', 'tauSquared'],
    value: sql`to_json(t)`,
    cells(evidence: Evidence) {
      const [mean, variation] = [pooledEffect(evidence, transform), heterogeneity(evidence)];
      const interval = [mean?.estimate, mean?.lower, mean?.upper];
      return [...interval, variation?.q, variation?.pValue.p, variation?.iSquared, variation?.tauSquared].map(
        (cell) => cell ?? null,
      );
    },
  };
  return [
    ...stored(t.testedCount, t.significantCount, t.z),
    pValue(t.combinedLog10P, 'combined'),
    ...stored(t.combinedAdjusted),
    pValue(t.replicationLog10P, 'replication'),
    ...stored(t.replicationAdjusted, t.replicated),
    pooled,
  ];
}

function testOf({ number }: Contrast, runId: number): OtherTest {
  return { suffix: number, runId, position: sql`${t.tests}[${number}::int]` };
}

const LEAVE_ONE_OUT = [pValue(t.leaveOneOutLog10P, 'leaveOneOut'), ...stored(t.restsOnStudy)];

/** A contrast's genes by their position, whether it tested them or they were imported. */
function genesOf({ testsRunId, resultsId }: Contrast): Sql {
  return testsRunId === null
    ? sql`(SELECT position, effect AS "log2FoldChange", NULL::float8 AS "hedgesG", log(greatest(p, 5e-324)) AS "log10P", adjusted, standardized
           FROM "ImportedScore" WHERE "resultsId" = ${resultsId})`
    : sql`(SELECT *, "hedgesG" AS standardized FROM "GeneTest" WHERE "runId" = ${testsRunId})`;
}

function geneColumns(contrast: Contrast): Columns {
  const names = ['log2FoldChange', 'hedgesG', 'log10P', 'adjusted'];
  return spread(
    names.map((name) => `${name}.${contrast.number}`),
    sql`(SELECT json_build_array("${Prisma.raw(names.join('", "'))}") FROM ${genesOf(contrast)} other WHERE other.position = ${t.tests}[${contrast.number}::int])`,
  );
}

const termColumns =
  (names: Columns[]) =>
  ({ contrasts }: ComparisonSummary): Columns[][] => [
    names,
    evidenceColumns('oddsRatio', Math.exp),
    contrasts.map((contrast) => otherTermTest(testOf(contrast, contrast.enrichmentRunId))),
    LEAVE_ONE_OUT,
    stored(t.shiftUp),
    [pValue(t.selfContainedLog10P, 'selfContained'), ...stored(t.selfContainedAdjusted)],
    [pValue(t.competitiveLog10P, 'competitive'), ...stored(t.competitiveAdjusted)],
    stored(t.shifted, t.shiftReplicated, t.shiftRestsOnStudy),
    contrasts.map((contrast) => otherTest(['shiftSize', 'shifted'], testOf(contrast, contrast.enrichmentRunId))),
  ];

export const COMPARED_TERMS: ResultTable<'TermComparison', Api.ComparisonTermsArgs> = {
  model: 'TermComparison',
  joins: WITH_TERM,
  where: sql`${t.termId} IS NOT NULL`,
  filters: { ...FILTERS, ...SHIFT_FILTERS, ...TERM_FILTERS, maxAnnotated: atMost(t.mostAnnotated) },
  orders: ordersWith(sql`term.name`),
  file: { name: 'terms', title: 'Each GO term across the contrasts', columns: termColumns(TERM_COLUMNS) },
};

export const COMPARED_SETS: ResultTable<'TermComparison', Api.ComparisonSetsArgs> = {
  model: 'TermComparison',
  joins: WITH_SET,
  filters: { ...FILTERS, ...SHIFT_FILTERS, ...SET_FILTERS },
  orders: ordersWith(sql`s.name`),
  file: { name: 'sets', title: 'Each set of the collections across the contrasts', columns: termColumns(SET_COLUMNS) },
};

export const COMPARED_GENES: ResultTable<'GeneComparison', Api.ComparisonGenesArgs> = {
  model: 'GeneComparison',
  joins: sql`LEFT JOIN "Gene" g ON g.id = ${geneId}`,
  filters: {
    ...FILTERS,
    genes: amongGenes(),
    search: (text) => sql`${contains(sql`g.symbol`, text)} OR g.accession = ${text}`,
    up: equals(sql`coalesce(${up}, ${t.z} > 0)`),
  },
  orders: ordersWith(sql`g.symbol`, null),
  file: {
    name: 'genes',
    title: 'Each gene across the contrasts',
    columns: ({ contrasts }: ComparisonSummary) => [
      named({ symbol: sql`g.symbol`, accession: sql`g.accession`, geneName: sql`g.name`, up }),
      evidenceColumns('effect'),
      contrasts.map(geneColumns),
      LEAVE_ONE_OUT,
    ],
  },
};

export type EffectPair = Record<'geneId' | 'first' | 'second', number> & { replicated: boolean };

/** The genes with an effect in both of two contrasts. Its owner is the comparison's run. */
export function effectPairList([first, second]: Contrast[]): PagedList<EffectPair> {
  return {
    select: sql`${geneId}, ${t.replicated}, a.standardized AS first, b.standardized AS second`,
    from: sql`"GeneComparison" t
      JOIN ${genesOf(first)} a ON a.position = ${t.tests}[${first.number}::int]
      JOIN ${genesOf(second)} b ON b.position = ${t.tests}[${second.number}::int]`,
    where: [sql`t."runId" = owner."runId" AND a.standardized IS NOT NULL AND b.standardized IS NOT NULL`],
    position: t.position,
  };
}
