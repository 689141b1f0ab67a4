import {
  type Columns,
  COMPONENTS,
  named,
  prefixed,
  pValue,
  setId,
  spread,
  stored,
  TERM_COLUMNS,
} from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { type Column, columnsOf } from '../../store/columnsOf.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { atLeast, below, equals, TERM_FILTERS, WITH_TERM } from '../common/filters.js';
import type { FileTable, ResultTable } from '../common/ResultTable.js';
import type { PreclusteringSummary } from './savePreclustering.js';

type Point = Record<'geneCount' | 'icc' | 'mahalanobis' | 'pointsToward' | 'scores' | 'meanProfile', Column>;
type Arguments = Api.PreclusteringClassesArgs;

const unrankedLast = (rank: Sql): Sql => sql`coalesce(${rank}, 2147483647)`;

/** What classes and subclasses share. A class has the best `chance` and `rank` among its subclasses. */
function listing(
  t: Point,
  { components, chance, rank, oppositeRank }: Record<'components' | 'chance' | 'rank' | 'oppositeRank', Sql>,
): Pick<ResultTable<'GeneClass', Arguments>, 'filters' | 'orders'> {
  return {
    filters: {
      ...TERM_FILTERS,
      split: equals(sql`coalesce(${components}, 1) > 1`),
      minIcc: atLeast(t.icc),
      maxAdjusted: below(chance),
      leading: equals(sql`${rank} IS NOT NULL`),
      opposed: equals(sql`${oppositeRank} IS NOT NULL`),
    },
    orders: {
      GENE_COUNT: t.geneCount,
      ICC: t.icc,
      MAHALANOBIS: t.mahalanobis,
      RANK: unrankedLast(rank),
      OPPOSITION: unrankedLast(oppositeRank),
      NAME: { text: sql`term.name` },
    },
  };
}

/** Where a class or subclass lies in its biplot. */
function pointColumns(t: Point, { columns }: PreclusteringSummary): Columns[] {
  return [
    ...stored(t.mahalanobis, t.pointsToward),
    spread(COMPONENTS, t.scores),
    spread(prefixed('meanProfile', columns), t.meanProfile),
  ];
}

const whole = columnsOf('GeneClass');
const best = (column: Sql): Sql =>
  sql`(SELECT min(${column}) FROM "Subclass" WHERE "runId" = t."runId" AND "classPosition" = t.position)`;

export const CLASSES: ResultTable<'GeneClass', Arguments> = {
  model: 'GeneClass',
  joins: WITH_TERM,
  ...listing(whole, { ...whole, chance: best(sql`"chanceAdjusted"`), rank: best(sql`rank`) }),
  file: {
    name: 'classes',
    title: 'GO classes',
    columns: (summary: PreclusteringSummary) => [
      TERM_COLUMNS,
      stored(whole.geneCount, whole.icc, whole.model, whole.components, whole.bic, whole.reason, whole.leftOverCount),
      stored(whole.opposites, whole.oppositeRank),
      pointColumns(whole, summary),
    ],
  },
};

const [t, c] = [columnsOf('Subclass'), columnsOf('GeneClass', 'c')];

export const SUBCLASSES: ResultTable<'Subclass', Arguments> = {
  model: 'Subclass',
  joins: sql`LEFT JOIN "GeneClass" c ON c."runId" = t."runId" AND c.position = ${t.classPosition}
             LEFT JOIN "Term" term ON term.id = ${c.termId}`,
  ...listing(t, {
    components: c.components,
    chance: t.chanceAdjusted,
    rank: t.rank,
    oppositeRank: sql`CASE WHEN ${t.number} = ANY(${c.opposites}) THEN ${c.oppositeRank} END`,
  }),
  file: {
    name: 'subclasses',
    title: 'Subclasses',
    columns: (summary: PreclusteringSummary) => [
      named({ id: setId('subclass', t.runId, t.position) }),
      TERM_COLUMNS,
      named({ subclass: t.number, geneCount: t.geneCount, icc: t.icc, classIcc: c.icc }),
      pValue(t.chanceLog10P, 'chance'),
      stored(t.chanceAdjusted, t.volume, t.rank),
      named({ repeats: sql`CASE WHEN ${t.repeats} IS NOT NULL THEN ${setId('subclass', t.runId, t.repeats)} END` }),
      stored(t.peaks, t.troughs),
      pointColumns(t, summary),
    ],
  },
};

/** The same for the distinct subclasses beyond chance, in their order. */
export const LEADING: FileTable = {
  ...SUBCLASSES,
  where: sql`${t.rank} IS NOT NULL`,
  file: { ...SUBCLASSES.file, name: 'leading', title: 'Distinct subclasses beyond chance', position: t.rank },
};
