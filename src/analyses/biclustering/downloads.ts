import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { GENE_COLUMNS, geneNames, idColumn, named, pValue, stored, TERM_COLUMNS } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { loadRun, sampleNames } from '../../downloads/runRecords.js';
import { storedMatrix, storedSets, storedTable } from '../../downloads/storedTable.js';
import type { Bicluster, Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import type { RecipeOf } from '../common/MatrixRecipe.js';
import { FISHER_COLUMNS, selectedGenesColumn, termTestsOf } from '../enrichment/termTestColumns.js';

const AS_BICLUSTER = sql`JOIN "Bicluster" b ON b."runId" = s."runId" AND b.position = s.position`;
const NUMBER = named({ bicluster: sql`b.position + 1` });

function genes(title: string, source: RowSource): Download {
  const columns = [NUMBER, GENE_COLUMNS, named({ inverted: sql`b.inverted[member.number]` })];
  return tableDownload('genes', title, (store) => storedTable(store, source, columns));
}

function terms(title: string, runId: number, source: RowSource): Download {
  const columns = [
    ...[named({ bicluster: sql`t."geneSet" + 1` }), TERM_COLUMNS, FISHER_COLUMNS],
    ...[stored('t', 'retained'), selectedGenesColumn(runId)],
  ];
  return tableDownload('terms', title, (store) => storedTable(store, source, columns));
}

function sets(title: string, runId: number, source: RowSource): Download {
  const parts = {
    name: sql`'bicluster-' || b.position + 1`,
    description: sql`b.pattern`,
    genes: geneNames(runId, sql`s.rows`),
  };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function downloads({ id, datasetId, annotationSetId }: Run): Download[] {
  const biclusters = { from: sql`"Bicluster" b`, where: sql`b."runId" = ${id}`, position: sql`b.position` };
  const samples = {
    ...biclusters,
    from: sql`"Bicluster" b CROSS JOIN unnest(b.samples) WITH ORDINALITY member(position, number)
      LEFT JOIN "Sample" s ON s."datasetId" = ${datasetId} AND s.position = member.position`,
    thenBy: sql`member.number`,
  };
  return [
    tableDownload('biclusters', 'Biclusters', (store) =>
      storedTable(store, biclusters, [
        ...[idColumn('bicluster', 'b'), NUMBER, stored('b', 'geneCount', 'sampleCount', 'pattern')],
        ...[pValue(sql`b."log10P"`), stored('b', 'msa', 'msr', 'volume', 'geneVariance', 'enrichedTermCount')],
      ]),
    ),
    genes('Genes of each bicluster', membersOf(id, AS_BICLUSTER)),
    tableDownload('samples', 'Samples of each bicluster', (store) =>
      storedTable(store, samples, [NUMBER, named({ sample: sql`s.name` })]),
    ),
    ...(annotationSetId === null ? [] : [terms('GO terms of each bicluster', id, termTestsOf(id))]),
    sets('Genes of each bicluster, as sets', id, setsOf(id, AS_BICLUSTER)),
  ];
}

export function geneSetDownloads({ runId, position, samples, enrichedTermCount }: Bicluster): Download[] {
  const members = onlyAt(membersOf(runId, AS_BICLUSTER), position);
  const tests = termTestsOf(runId);
  const ownTests = { ...tests, where: sql`${tests.where} AND t."geneSet" = ${position}` };
  const isAnnotated = enrichedTermCount !== null;
  return [
    genes('Genes', members),
    ...(isAnnotated ? [terms('GO terms', runId, ownTests)] : []),
    sets('Genes as a set', runId, onlyAt(setsOf(runId, AS_BICLUSTER), position)),
    matrixDownload('values', 'Values of its genes in its samples', async (store) => {
      const { datasetId } = await loadRun(store.db, runId);
      const columns = await sampleNames(store.db, datasetId!, samples);
      return storedMatrix(store, members, { columns, hasSymbols: isAnnotated });
    }),
  ];
}

export const matrixRecipe: RecipeOf<{ matrix: MatrixPlan }> = ({ matrix }) => ({ matrix, keepAllRows: true });
