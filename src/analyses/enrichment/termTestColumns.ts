import { type Columns, geneNames, named, otherTest, type OtherTest, pValue, stored } from '../../downloads/columns.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import { sql } from '../../store/pagedList.js';

const ODDS_RATIO: Columns = {
  names: ['oddsRatio', 'oddsRatioLower', 'oddsRatioUpper'],
  value: sql`ARRAY[t."universeSize", t."universeSelected", t."annotatedCount", t."selectedCount"]`,
  cells([universeSize, selectedCount, termSize, termSelected]: number[]) {
    const ratio = oddsRatio({ universeSize, selectedCount, termSize, termSelected });
    return ratio ? [ratio.estimate, ratio.lower, ratio.upper] : [null, null, null];
  },
};

/** A run's tests of GO terms: the `TermTest` t with its `Term` term. */
export function termTestsOf(runId: number): RowSource {
  return {
    from: sql`"TermTest" t LEFT JOIN "Term" term ON term.id = t."termId"`,
    where: sql`t."runId" = ${runId} AND t."termId" IS NOT NULL`,
    position: sql`t.position`,
    listLength: sql`t."selectedCount"`,
  };
}

/** Of the `TermTest` t. */
export const FISHER_COLUMNS = [
  ...stored('t', 'universeSize', 'universeSelected', 'annotatedCount', 'selectedCount', 'expectedCount'),
  ODDS_RATIO,
  pValue(sql`t."fisherLog10P"`, 'fisher'),
  ...stored('t', 'fisherAdjusted'),
];

/** Of the tests that need genes with scores. */
export const SCORED_COLUMNS = [
  ...stored('t', 'ksStatistic'),
  pValue(sql`t."ksLog10P"`, 'ks'),
  ...stored('t', 'ksAdjusted'),
  pValue(sql`t."matchedLog10P"`, 'matched'),
  ...stored('t', 'matchedAdjusted'),
];

export const REPRESENTATIVE_COLUMN = named({
  representative: sql`(SELECT accession FROM "Term" WHERE id = t.representative)`,
});

export function selectedGenesColumn(runId: number): Columns[] {
  return named({ genes: geneNames(runId, sql`t.rows`) });
}

export function otherTermTest(test: OtherTest): Columns {
  return otherTest('TermTest', ['annotatedCount', 'selectedCount', 'fisherLog10P', 'fisherAdjusted', 'retained'], test);
}
