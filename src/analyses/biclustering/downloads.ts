import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { GENE_COLUMNS, geneNames, named, sampleColumn, stored, TERM_COLUMNS } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { loadRun, sampleNames } from '../../downloads/runRecords.js';
import { storedMatrix, storedSets, storedTable } from '../../downloads/storedTable.js';
import type { Bicluster, Run } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql, type Sql } from '../../store/pagedList.js';
import type { RecipeOf } from '../common/MatrixRecipe.js';
import { fileOf, sourceOf } from '../common/ResultTable.js';
import { TERM_TESTS } from '../enrichment/tables.js';
import { FISHER_COLUMNS, selectedGenesColumn } from '../enrichment/termTestColumns.js';
import { kind } from './geneSetKind.js';
import { ASSOCIATIONS, BICLUSTERS, NUMBER, VARIANTS } from './tables.js';

const t = columnsOf('Bicluster');
const AS_BICLUSTER = sql`JOIN "Bicluster" t ON t."runId" = s."runId" AND t.position = s.position`;

function genes(title: string, source: RowSource): Download {
  const columns = [NUMBER, GENE_COLUMNS, named({ inverted: sql`${t.inverted}[member.number]` })];
  return tableDownload('genes', title, (store) => storedTable(store, source, columns));
}

function terms(title: string, runId: number, condition?: Sql): Download {
  const { geneSet, retained } = columnsOf('TermTest');
  const columns = [named({ bicluster: sql`${geneSet} + 1` }), TERM_COLUMNS, FISHER_COLUMNS, stored(retained)];
  return tableDownload('terms', title, (store) =>
    storedTable(store, sourceOf(TERM_TESTS, runId, condition), [...columns, selectedGenesColumn(runId)]),
  );
}

function sets(title: string, runId: number, source: RowSource): Download {
  const parts = { name: kind.name!(runId, t.position), description: t.pattern, genes: geneNames(runId, sql`s.rows`) };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function downloads(run: Run): Download[] {
  const { id } = run;
  const samples = {
    ...sourceOf(BICLUSTERS, id),
    from: sql`"Bicluster" t CROSS JOIN unnest(${t.samples}) WITH ORDINALITY member(position, number)`,
    thenBy: sql`member.number`,
  };
  return [
    fileOf(BICLUSTERS, run),
    genes('Genes of each bicluster', membersOf(id, AS_BICLUSTER)),
    tableDownload('samples', 'Samples of each bicluster', (store) =>
      storedTable(store, samples, [NUMBER, sampleColumn(run, sql`member.position`)]),
    ),
    fileOf(ASSOCIATIONS, run),
    fileOf(VARIANTS, run),
    ...(run.annotationSetId === null ? [] : [terms('GO terms of each bicluster', id)]),
    sets('Genes of each bicluster, as sets', id, setsOf(id, AS_BICLUSTER)),
  ];
}

export function geneSetDownloads({ runId, position, samples, enrichedTermCount }: Bicluster): Download[] {
  const members = onlyAt(membersOf(runId, AS_BICLUSTER), position);
  const isAnnotated = enrichedTermCount !== null;
  return [
    genes('Genes', members),
    ...(isAnnotated ? [terms('GO terms', runId, sql`t."geneSet" = ${position}`)] : []),
    sets('Genes as a set', runId, onlyAt(setsOf(runId, AS_BICLUSTER), position)),
    matrixDownload('values', 'Values of its genes in its samples', async (store) => {
      const { datasetId } = await loadRun(store.db, runId);
      const columns = await sampleNames(store.db, datasetId!, samples);
      return storedMatrix(store, members, { columns, hasSymbols: isAnnotated });
    }),
  ];
}

export const matrixRecipe: RecipeOf<{ matrix: MatrixPlan }> = ({ matrix }) => ({ matrix, keepAllRows: true });
