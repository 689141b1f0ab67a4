import { type Columns, geneNames, named, pValue, stored } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { loadSummary } from '../common/summaries.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import type { SetSource } from './SetSource.js';

/** A bicluster or subclass of another run: its public id, and what people call it. */
export function foundSetColumns(heading: string, { type, runId }: SetSource, position: Sql): Columns[] {
  const subclassName = sql`(
    SELECT concat(term.accession, '.', own.number, ' ', term.name)
    FROM "Subclass" own JOIN "GeneClass" c ON c."runId" = own."runId" AND c.position = own."classPosition"
    JOIN "Term" term ON term.id = c."termId"
    WHERE own."runId" = ${runId} AND own.position = ${position})`;
  return named({
    [heading]: sql`concat_ws('_', ${type.toLowerCase()}::text, ${runId}::int, ${position})`,
    [`${heading}Name`]: type === 'Subclass' ? subclassName : sql`'bicluster-' || ${position} + 1`,
  });
}

export function downloads({ id }: Run): Download[] {
  const sets = {
    from: sql`"SetReplication" t LEFT JOIN "GeneSet" s ON s."runId" = t."runId" AND s.position = t.position`,
    where: sql`t."runId" = ${id}`,
    position: sql`t.position`,
    listLength: sql`t."foundCount" + cardinality(t.missing)`,
  };
  return [
    tableDownload('sets', 'Coherence of each set in this matrix', async (store) => {
      const { source } = await loadSummary<ReplicationSummary>(store.db, id);
      return storedTable(store, sets, [
        foundSetColumns('geneSet', source, sql`t.source`),
        named({ geneCount: sets.listLength }),
        stored('t', 'foundCount', 'coherence', 'randomMean', 'randomUpper', 'randomSets'),
        pValue(sql`t."log10P"`),
        stored('t', 'adjusted', 'replicated'),
        named({ genes: geneNames(id, sql`s.rows`), missing: sql`t.missing` }),
      ]);
    }),
  ];
}

export { ofGenes as matrixRecipe } from '../common/MatrixRecipe.js';
