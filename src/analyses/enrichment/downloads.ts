import { keyOf } from '../../base/publicIds.js';
import { GENE_COLUMNS, geneNames } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, tableDownload } from '../../downloads/Download.js';
import { rowsOfRun } from '../../downloads/geneSetSources.js';
import { loadRun } from '../../downloads/runRecords.js';
import { storedSets, storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';
import { fileOf, sourceOf, summaryFile } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import { GENE_TESTS } from '../differentialExpression/tables.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { SET_TESTS, TERM_TESTS } from './tables.js';

const COUNTS = ['aspect', 'universeSize', 'selectedCount', 'testedTerms', 'retainedTerms'] as const;

export function downloads(run: Run): Download[] {
  const { id } = run;
  const sets = { name: sql`term.accession`, description: sql`term.name`, genes: geneNames(id, sql`t.rows`) };
  return [
    fileOf(TERM_TESTS, run),
    ...(readsCollections(run) ? [fileOf(SET_TESTS, run)] : []),
    tableDownload('genes', 'Selected genes', (store) => storedTable(store, rowsOfRun(id), [GENE_COLUMNS])),
    summaryFile<EnrichmentSummary>(
      run,
      { name: 'aspects', title: 'Counts for each aspect', columns: [...COUNTS] },
      ({ aspects }) => aspects.map((aspect) => COUNTS.map((column) => aspect[column])),
    ),
    summaryFile<EnrichmentSummary>(
      run,
      { name: 'ignored', title: 'Names in the input that were not used', columns: ['name', 'reason'] },
      ({ ignored }) => ignored.flatMap(({ reason, names }) => names.map((name) => [name, reason])),
    ),
    geneSetsDownload('Selected genes of each retained term', (store) =>
      storedSets(store, sourceOf(TERM_TESTS, id, sql`t.retained`), sets),
    ),
  ];
}

export const readsCollections = ({ alsoReads }: Run): boolean => alsoReads.some((id) => keyOf('collection', id));

export async function stageSheets(db: Database, { id }: Run): Promise<Download[]> {
  const { testsRunId } = await loadSummary<EnrichmentSummary>(db, id);
  return testsRunId === null ? [] : [fileOf(GENE_TESTS, await loadRun(db, testsRunId))];
}
