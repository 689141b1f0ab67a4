import {
  type Columns,
  COMPONENTS,
  GENE_COLUMNS,
  geneNames,
  idColumn,
  named,
  prefixed,
  pValue,
  spread,
  stored,
  TERM_COLUMNS,
  WITH_GENE,
} from '../../downloads/columns.js';
import { type Download, geneSetsDownload, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedMatrix, storedSets, storedTable } from '../../downloads/storedTable.js';
import { type Cell, type Table, tableOf } from '../../formats/write/Table.js';
import type { Run, Subclass } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import type { Store } from '../../store/Store.js';
import { loadSummary } from '../common/summaries.js';
import type { PcaSummary } from '../common/summarizePca.js';
import type { PreclusteringSummary } from './savePreclustering.js';

const WITH_TERM = sql`LEFT JOIN "Term" term ON term.id = c."termId"`;
const WITH_CLASS = sql`LEFT JOIN "GeneClass" c ON c."runId" = own."runId" AND c.position = own."classPosition" ${WITH_TERM}`;
const AS_SUBCLASS = sql`JOIN "Subclass" own ON own."runId" = s."runId" AND own.position = s.position ${WITH_CLASS}`;
/** The sets of a class's left-over genes follow those of all subclasses, in the order of the classes. */
const asSubclassOrLeftOver = (runId: number): Sql => sql`
  LEFT JOIN "Subclass" own ON own."runId" = s."runId" AND own.position = s.position
  LEFT JOIN "GeneClass" c ON c."runId" = s."runId" AND c.position = coalesce(
    own."classPosition", s.position - (SELECT "leftOverSet" FROM "GeneClass" WHERE "runId" = ${runId} AND position = 0))
  ${WITH_TERM}`;
const SUBCLASS_NUMBER = named({ subclass: sql`own.number` });

async function profileColumns({ db }: Store, runId: number): Promise<string[]> {
  return (await loadSummary<PreclusteringSummary>(db, runId)).columns;
}

/** The columns that classes and subclasses share: where each lies in its biplot. */
async function pointColumns(store: Store, runId: number, alias: 'c' | 'own'): Promise<Columns[]> {
  const [scores, profile] = stored(alias, 'scores', 'meanProfile');
  return [
    ...stored(alias, 'mahalanobis', 'pointsToward'),
    spread(COMPONENTS, scores.value),
    spread(prefixed('meanProfile', await profileColumns(store, runId)), profile.value),
  ];
}

async function pcaTable(
  { db }: Store,
  runId: number,
  { columns, rowsOf }: { columns: string[]; rowsOf: (pca: PcaSummary) => Cell[][] },
): Promise<Table> {
  const summary = await loadSummary<PreclusteringSummary>(db, runId);
  const rows = (['split', 'unsplit'] as const).flatMap((name) =>
    (summary[name] ? rowsOf(summary[name]) : []).map((row) => [name, ...row]),
  );
  return tableOf(['pca', ...columns], rows);
}

function subclassSets(title: string, runId: number, source: RowSource): Download {
  const parts = {
    name: sql`term.accession || '.' || own.number`,
    description: sql`term.name`,
    genes: geneNames(runId, sql`s.rows`),
  };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

function profiles(runId: number, source: RowSource): Download {
  return matrixDownload('profiles', 'Profile of each gene, as clustered', async (store) =>
    storedMatrix(store, source, { columns: await profileColumns(store, runId), hasSymbols: true }),
  );
}

export function downloads({ id }: Run): Download[] {
  const classes = { from: sql`"GeneClass" c ${WITH_TERM}`, where: sql`c."runId" = ${id}`, position: sql`c.position` };
  const subclasses = {
    from: sql`"Subclass" own ${WITH_CLASS}`,
    where: sql`own."runId" = ${id}`,
    position: sql`own.position`,
  };
  return [
    tableDownload('subclasses', 'Subclasses', async (store) =>
      storedTable(store, subclasses, [
        ...[idColumn('subclass', 'own'), TERM_COLUMNS, SUBCLASS_NUMBER],
        ...[stored('own', 'geneCount', 'icc'), named({ classIcc: sql`c.icc` })],
        ...[pValue(sql`own."chanceLog10P"`, 'chance'), stored('own', 'chanceAdjusted', 'volume')],
        await pointColumns(store, id, 'own'),
      ]),
    ),
    tableDownload('classes', 'GO classes', async (store) =>
      storedTable(store, classes, [
        TERM_COLUMNS,
        stored('c', 'geneCount', 'icc', 'model', 'components', 'bic', 'reason', 'leftOverCount'),
        await pointColumns(store, id, 'c'),
      ]),
    ),
    tableDownload('genes', 'Genes of each class, with their subclass', (store) =>
      storedTable(store, membersOf(id, asSubclassOrLeftOver(id)), [TERM_COLUMNS, SUBCLASS_NUMBER, GENE_COLUMNS]),
    ),
    tableDownload('components', 'Variance explained by each principal component', (store) =>
      pcaTable(store, id, {
        columns: ['component', 'explainedVariance'],
        rowsOf: (pca) => pca.explainedVariance.map((share, index) => [index + 1, share]),
      }),
    ),
    tableDownload('loadings', 'Arrows of the biplots', (store) =>
      pcaTable(store, id, {
        columns: ['column', ...COMPONENTS],
        rowsOf: (pca) =>
          pca.loadings.map(({ column, values }) => [column, ...COMPONENTS.map((_, index) => values[index] ?? null)]),
      }),
    ),
    subclassSets('Genes of each subclass', id, setsOf(id, AS_SUBCLASS)),
    profiles(id, { from: sql`"ResultRow" r ${WITH_GENE}`, where: sql`r."runId" = ${id}`, position: sql`r.position` }),
  ];
}

export function geneSetDownloads({ runId, position }: Subclass): Download[] {
  const members = onlyAt(membersOf(runId, AS_SUBCLASS), position);
  return [
    tableDownload('genes', 'Genes', (store) => storedTable(store, members, [GENE_COLUMNS])),
    subclassSets('Genes as a set', runId, onlyAt(setsOf(runId, AS_SUBCLASS), position)),
    profiles(runId, members),
  ];
}

export { ofGenes as matrixRecipe } from '../common/MatrixRecipe.js';
