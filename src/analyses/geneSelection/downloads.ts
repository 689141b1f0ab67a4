import { GENE_COLUMNS, GENE_NAME, geneNames, keyed, named, setId, stored, WITH_GENE } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedSets, storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import type { Positioned } from '../../resolving/fields.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { FOREST_TABLES, TUNING } from '../classification/downloads.js';
import { WITH_ROW } from '../common/filters.js';
import { fileOf, type FileTable, sourceOf, summaryFile } from '../common/ResultTable.js';
import { PANEL } from './combineAspects.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

/** What files call the subset or the panel at a position. */
const kindAt = (runId: Sql, position: Sql): Sql =>
  sql`coalesce((SELECT kind::text FROM "GeneSubset" WHERE "runId" = ${runId} AND position = ${position}), 'PANEL')`;

const SET_KIND = kindAt(sql`s."runId"`, sql`s.position`);

const t = columnsOf('PanelGene');
const ofTerms = (column: Sql): Sql =>
  sql`ARRAY(SELECT ${column} FROM "Term" term WHERE term.id = ANY(${t.termIds}) ORDER BY array_position(${t.termIds}, term.id))`;

const PANEL_COLUMNS = [
  GENE_COLUMNS,
  stored(t.rank, t.foldShare, t.highestIn, t.lowestIn),
  named({
    terms: ofTerms(sql`term.accession`),
    termNames: ofTerms(sql`term.name`),
    substitutes: sql`ARRAY(
          SELECT ${GENE_NAME} FROM "ResultRow" r ${WITH_GENE}
          WHERE r."runId" = ${t.runId} AND r.position = ANY(${t.substitutes}) ORDER BY array_position(${t.substitutes}, r.position))`,
    substituteCorrelations: t.correlations,
  }),
];

const PANEL_GENES: FileTable = {
  model: 'PanelGene',
  joins: WITH_ROW,
  file: {
    name: 'panel',
    title: 'Genes of the panel, with their terms and substitutes',
    position: t.rank,
    columns: () => PANEL_COLUMNS,
  },
};

const PANEL_SIZES: FileTable = {
  model: 'GenePanel',
  joins: sql`CROSS JOIN jsonb_array_elements(t.curve) WITH ORDINALITY curve(point, number)`,
  file: {
    name: 'panel-sizes',
    title: 'Accuracy by the size of the panel',
    thenBy: sql`curve.number`,
    columns: () => [keyed(['geneCount', 'accuracy', 'trainingAccuracy'], sql`curve.point`)],
  },
};

const RANDOM_SETS: FileTable = {
  model: 'Classification',
  joins: sql`CROSS JOIN unnest(t."randomAccuracies") WITH ORDINALITY random(accuracy, number)`,
  file: {
    name: 'random-sets',
    title: 'Accuracy on each random gene set',
    thenBy: sql`random.number`,
    columns: () => [named({ number: sql`random.number::int`, accuracy: sql`random.accuracy` })],
  },
};

/** The same table with the subset of each row's forest in front. */
function bySubset(table: FileTable): FileTable {
  const position = table.parent ?? sql`t.position`;
  const idOf = (kind: string): Sql => setId(kind, t.runId, position);
  const leading = named({
    ...(table.file.name === 'performance' && {
      id: sql`CASE WHEN ${position} = ${PANEL} THEN ${idOf('panel')} ELSE ${idOf('subset')} END`,
    }),
    subset: kindAt(t.runId, position),
  });
  return { ...table, file: { ...table.file, columns: (...sources) => [leading, ...table.file.columns(...sources)] } };
}

function subsetSets(title: string, runId: number, source: RowSource): Download {
  const parts = { name: SET_KIND, description: sql`NULL`, genes: geneNames(runId, sql`s.rows`) };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function downloads(run: Run): Download[] {
  const overlap = { name: 'venn', title: 'Overlap of the three aspects', columns: ['region', 'geneCount'] };
  return [
    ...[...FOREST_TABLES, RANDOM_SETS].map((table) => fileOf(bySubset(table), run)),
    tableDownload('genes', 'Genes of each subset', (store) =>
      storedTable(store, membersOf(run.id, sql``), [named({ subset: SET_KIND }), GENE_COLUMNS]),
    ),
    fileOf(PANEL_GENES, run),
    fileOf(PANEL_SIZES, run),
    summaryFile<GeneSelectionSummary>(run, overlap, ({ venn }) => Object.entries(venn)),
    fileOf(TUNING, run),
    subsetSets('Genes of each subset, as sets', run.id, setsOf(run.id, sql``)),
  ];
}

export function geneSetDownloads({ runId, position }: Positioned): Download[] {
  const members = onlyAt(membersOf(runId, sql``), position);
  const [source, columns] =
    position === PANEL ? [sourceOf(PANEL_GENES, runId), PANEL_COLUMNS] : [members, [GENE_COLUMNS]];
  return [
    tableDownload('genes', 'Genes', (store) => storedTable(store, source, columns)),
    subsetSets('Genes as a set', runId, onlyAt(setsOf(runId, sql``), position)),
  ];
}

export { matrixRecipe } from '../classification/downloads.js';
