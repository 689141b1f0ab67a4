import { GENE_COLUMNS, geneNames, named, stored, TERM_COLUMNS, WITH_GENE } from '../../downloads/columns.js';
import { type Download, geneSetsDownload, tableDownload } from '../../downloads/Download.js';
import { storedSets, storedTable } from '../../downloads/storedTable.js';
import { tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { loadSummary } from '../common/summaries.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import {
  FISHER_COLUMNS,
  REPRESENTATIVE_COLUMN,
  SCORED_COLUMNS,
  selectedGenesColumn,
  termTestsOf,
} from './termTestColumns.js';

const TEST_COLUMNS = [...FISHER_COLUMNS, ...SCORED_COLUMNS, ...stored('t', 'retained')];

function setTests(runId: number): Download {
  const source = {
    ...termTestsOf(runId),
    from: sql`"TermTest" t JOIN "CollectionSet" s ON s.id = t."setId" JOIN "Collection" c ON c.id = s."collectionId"`,
    where: sql`t."runId" = ${runId}`,
  };
  const names = named({ collection: sql`c.name`, set: sql`s.name`, description: sql`s.description` });
  return tableDownload('sets', 'Test of each set of the collections', (store) =>
    storedTable(store, source, [names, TEST_COLUMNS, selectedGenesColumn(runId)]),
  );
}

export function downloads({ id, collectionIds }: Run): Download[] {
  const terms = termTestsOf(id);
  const retained = { ...terms, where: sql`${terms.where} AND t.retained` };
  const selected = { from: sql`"ResultRow" r ${WITH_GENE}`, where: sql`r."runId" = ${id}`, position: sql`r.position` };
  return [
    tableDownload('terms', 'Test of each GO term', (store) =>
      storedTable(store, terms, [TERM_COLUMNS, TEST_COLUMNS, REPRESENTATIVE_COLUMN, selectedGenesColumn(id)]),
    ),
    ...(collectionIds.length > 0 ? [setTests(id)] : []),
    tableDownload('genes', 'Selected genes', (store) => storedTable(store, selected, [GENE_COLUMNS])),
    tableDownload('aspects', 'Counts for each aspect', async ({ db }) => {
      const columns = ['aspect', 'universeSize', 'selectedCount', 'testedTerms', 'retainedTerms'] as const;
      const { aspects } = await loadSummary<EnrichmentSummary>(db, id);
      const rows = aspects.map((aspect) => columns.map((column) => aspect[column]));
      return tableOf([...columns], rows);
    }),
    tableDownload('ignored', 'Names in the input that were not used', async ({ db }) => {
      const { ignored } = await loadSummary<EnrichmentSummary>(db, id);
      const rows = ignored.flatMap(({ reason, names }) => names.map((name) => [name, reason]));
      return tableOf(['name', 'reason'], rows);
    }),
    geneSetsDownload('Selected genes of each retained term', (store) =>
      storedSets(store, retained, {
        name: sql`term.accession`,
        description: sql`term.name`,
        genes: geneNames(id, sql`t.rows`),
      }),
    ),
  ];
}
