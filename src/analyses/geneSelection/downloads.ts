import { GENE_COLUMNS, geneNames, named, setId } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedSets, storedTable } from '../../downloads/storedTable.js';
import type { GeneSubset, Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { FOREST_TABLES, TUNING } from '../classification/downloads.js';
import { fileOf, type FileTable, summaryFile } from '../common/ResultTable.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

const AS_SUBSET = sql`JOIN "GeneSubset" subset ON subset."runId" = s."runId" AND subset.position = s.position`;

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
  const leading = named({
    ...(table.file.name === 'performance' && { id: setId('subset', sql`t."runId"`, position) }),
    subset: sql`(SELECT kind FROM "GeneSubset" WHERE "runId" = t."runId" AND position = ${position})`,
  });
  return { ...table, file: { ...table.file, columns: (...sources) => [leading, ...table.file.columns(...sources)] } };
}

function subsetSets(title: string, runId: number, source: RowSource): Download {
  const parts = { name: sql`subset.kind`, description: sql`NULL`, genes: geneNames(runId, sql`s.rows`) };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function downloads(run: Run): Download[] {
  const overlap = { name: 'venn', title: 'Overlap of the three aspects', columns: ['region', 'geneCount'] };
  return [
    ...[...FOREST_TABLES, RANDOM_SETS].map((table) => fileOf(bySubset(table), run)),
    tableDownload('genes', 'Genes of each subset', (store) =>
      storedTable(store, membersOf(run.id, AS_SUBSET), [named({ subset: sql`subset.kind` }), GENE_COLUMNS]),
    ),
    summaryFile<GeneSelectionSummary>(run, overlap, ({ venn }) => Object.entries(venn)),
    fileOf(TUNING, run),
    subsetSets('Genes of each subset, as sets', run.id, setsOf(run.id, AS_SUBSET)),
  ];
}

export function geneSetDownloads({ runId, position }: GeneSubset): Download[] {
  const members = onlyAt(membersOf(runId, AS_SUBSET), position);
  return [
    tableDownload('genes', 'Genes', (store) => storedTable(store, members, [GENE_COLUMNS])),
    subsetSets('Genes as a set', runId, onlyAt(setsOf(runId, AS_SUBSET), position)),
  ];
}

export { matrixRecipe } from '../classification/downloads.js';
