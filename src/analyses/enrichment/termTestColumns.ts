import {
  type Columns,
  geneNames,
  named,
  otherTest,
  type OtherTest,
  pValue,
  stored,
  symbolsOf,
} from '../../downloads/columns.js';
import { oddsRatio } from '../../methods/statistics/oddsRatio.js';
import { twoSidedTail } from '../../methods/statistics/tails.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql, type Sql } from '../../store/pagedList.js';

const t = columnsOf('TermTest');

const ODDS_RATIO: Columns = {
  names: ['oddsRatio', 'oddsRatioLower', 'oddsRatioUpper'],
  value: sql`ARRAY[${t.universeSize}, ${t.universeSelected}, ${t.annotatedCount}, ${t.selectedCount}]`,
  cells([universeSize, selectedCount, termSize, termSelected]: number[]) {
    const ratio = oddsRatio({ universeSize, selectedCount, termSize, termSelected });
    return ratio ? [ratio.estimate, ratio.lower, ratio.upper] : [null, null, null];
  },
};

export const FISHER_COLUMNS = [
  ...stored(t.universeSize, t.universeSelected, t.annotatedCount, t.selectedCount, t.expectedCount),
  ODDS_RATIO,
  pValue(t.fisherLog10P, 'fisher'),
  ...stored(t.fisherAdjusted),
];

/** With those of the tests that need genes with scores. */
export const TEST_COLUMNS = [
  ...FISHER_COLUMNS,
  ...stored(t.ksStatistic),
  pValue(t.ksLog10P, 'ks'),
  ...stored(t.ksAdjusted),
  pValue(t.matchedLog10P, 'matched'),
  ...stored(t.matchedAdjusted, t.retained),
];

export const SHIFT_RISES = sql`coalesce(${t.selfContainedZ}, ${t.competitiveZ}) > 0`;

function ofScore(test: string, z: Sql): Columns {
  const columns = pValue(z, test);
  return {
    ...columns,
    cells: (score: number | null) => columns.cells((score === null ? null : twoSidedTail(score)) as never),
  };
}

export const SHIFT_COLUMNS = [
  ...named({ shiftUp: SHIFT_RISES, shiftSize: t.shiftSize }),
  ofScore('selfContained', t.selfContainedZ),
  ...stored(t.selfContainedAdjusted),
  ofScore('competitive', t.competitiveZ),
  ...stored(t.competitiveAdjusted, t.shifted, t.leadingCount),
  ...named({ leadingGenes: symbolsOf(t.leading) }),
];

export const accessionOf = (termId: Sql): Sql => sql`(SELECT accession FROM "Term" WHERE id = ${termId})`;

export function selectedGenesColumn(runId: number): Columns[] {
  return named({ genes: geneNames(runId, t.rows) });
}

export function otherTermTest(test: OtherTest): Columns {
  return otherTest(['annotatedCount', 'selectedCount', 'fisherLog10P', 'fisherAdjusted', 'retained'], test);
}
