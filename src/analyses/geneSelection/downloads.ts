import { GENE_COLUMNS, geneNames, idColumn, named, stored } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, tableDownload } from '../../downloads/Download.js';
import { membersOf, onlyAt, setsOf } from '../../downloads/geneSetSources.js';
import type { RowSource } from '../../downloads/readInParts.js';
import { storedSets, storedTable } from '../../downloads/storedTable.js';
import { tableOf } from '../../formats/write/Table.js';
import type { GeneSubset, Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { forestDownload, type ForestTable, forestTables, tuning } from '../classification/downloads.js';
import { loadSummary } from '../common/summaries.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

const AS_SUBSET = sql`JOIN "GeneSubset" subset ON subset."runId" = s."runId" AND subset.position = s.position`;
const SUBSET = named({ subset: sql`subset.kind` });

const RANDOM_SETS: ForestTable = {
  name: 'random-sets',
  title: 'Accuracy on each random gene set',
  join: sql`CROSS JOIN unnest(c."randomAccuracies") WITH ORDINALITY own(accuracy, number)`,
  thenBy: sql`own.number`,
  columns: () => [named({ number: sql`own.number::int` }), stored('own', 'accuracy')],
};

function subsetSets(title: string, runId: number, source: RowSource): Download {
  const parts = { name: sql`subset.kind`, description: sql`NULL`, genes: geneNames(runId, sql`s.rows`) };
  return geneSetsDownload(title, (store) => storedSets(store, source, parts));
}

export function downloads({ id, datasetId }: Run): Download[] {
  const leading = [...idColumn('subset', 'subset'), ...SUBSET];
  return [
    ...[...forestTables(datasetId), RANDOM_SETS].map((table) =>
      forestDownload(id, table, table.name === 'performance' ? leading : SUBSET),
    ),
    tableDownload('genes', 'Genes of each subset', (store) =>
      storedTable(store, membersOf(id, AS_SUBSET), [SUBSET, GENE_COLUMNS]),
    ),
    tableDownload('venn', 'Overlap of the three aspects', async ({ db }) =>
      tableOf(['region', 'geneCount'], Object.entries((await loadSummary<GeneSelectionSummary>(db, id)).venn)),
    ),
    tuning(id),
    subsetSets('Genes of each subset, as sets', id, setsOf(id, AS_SUBSET)),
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
