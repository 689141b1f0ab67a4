import { COMPONENTS, GENE_COLUMNS, geneNames, named, TERM_COLUMNS } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, rowsOfRun, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedMatrix, storedSets, storedTable } from '../../downloads/storedTable.js';
import type { Cell } from '../../formats/write/Table.js';
import type { Run, Subclass } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { fileOf, summaryFile } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import type { PcaSummary } from '../common/summarizePca.js';
import type { PreclusteringSummary } from './savePreclustering.js';
import { CLASSES, LEADING, SUBCLASSES } from './tables.js';

const AS_SUBCLASS = sql`JOIN "Subclass" t ON t."runId" = s."runId" AND t.position = s.position ${SUBCLASSES.joins}`;
/** The sets of a class's left-over genes follow those of all subclasses, in the order of the classes. */
const asSubclassOrLeftOver = (runId: number): Sql => sql`
  LEFT JOIN "Subclass" t ON t."runId" = s."runId" AND t.position = s.position
  LEFT JOIN "GeneClass" c ON c."runId" = s."runId" AND c.position = coalesce(
    t."classPosition", s.position - (SELECT "leftOverSet" FROM "GeneClass" WHERE "runId" = ${runId} AND position = 0))
  LEFT JOIN "Term" term ON term.id = c."termId"`;

function ofBothPcas(rowsOf: (pca: PcaSummary) => Cell[][]): (summary: PreclusteringSummary) => Cell[][] {
  return (summary) =>
    (['split', 'unsplit'] as const).flatMap((name) =>
      (summary[name] ? rowsOf(summary[name]) : []).map((row) => [name, ...row]),
    );
}

function subclassSets(title: string, runId: number, source: RowSource): Download {
  const parts = {
    name: sql`term.accession || '.' || t.number`,
    description: sql`term.name`,
    genes: geneNames(runId, sql`s.rows`),
  };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

function profiles(runId: number, source: RowSource): Download {
  return matrixDownload('profiles', 'Profile of each gene, as clustered', async (store) => {
    const { columns } = await loadSummary<PreclusteringSummary>(store.db, runId);
    return storedMatrix(store, source, { columns, hasSymbols: true });
  });
}

export function downloads(run: Run): Download[] {
  const { id } = run;
  const members = [TERM_COLUMNS, named({ subclass: sql`t.number` }), GENE_COLUMNS];
  return [
    fileOf(SUBCLASSES, run),
    fileOf(LEADING, run),
    fileOf(CLASSES, run),
    tableDownload('genes', 'Genes of each class, with their subclass', (store) =>
      storedTable(store, membersOf(id, asSubclassOrLeftOver(id)), members),
    ),
    summaryFile(
      run,
      {
        name: 'components',
        title: 'Variance explained by each principal component',
        columns: ['pca', 'component', 'explainedVariance'],
      },
      ofBothPcas((pca) => pca.explainedVariance.map((share, index) => [index + 1, share])),
    ),
    summaryFile(
      run,
      { name: 'loadings', title: 'Arrows of the biplots', columns: ['pca', 'column', ...COMPONENTS] },
      ofBothPcas((pca) =>
        pca.loadings.map(({ column, values }) => [column, ...COMPONENTS.map((_, index) => values[index] ?? null)]),
      ),
    ),
    subclassSets('Genes of each subclass', id, setsOf(id, AS_SUBCLASS)),
    profiles(id, rowsOfRun(id)),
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
