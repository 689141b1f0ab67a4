import { named, stored, TERM_COLUMNS } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql, type Sql } from '../../store/pagedList.js';
import { loadSummary } from '../common/summaries.js';
import { otherTermTest } from '../enrichment/termTestColumns.js';
import type { ReleaseComparisonSummary } from './releaseComparison.js';

function symbolsOf(geneIds: Sql): Sql {
  return sql`ARRAY(SELECT g.symbol FROM unnest(${geneIds}) WITH ORDINALITY moved(id, number) JOIN "Gene" g USING (id) ORDER BY number)`;
}

export function downloads({ id }: Run): Download[] {
  const changes = {
    from: sql`"TermChange" c LEFT JOIN "Term" term ON term.id = c."termId"`,
    where: sql`c."runId" = ${id}`,
    position: sql`c.position`,
    listLength: sql`c."gainedSelectedCount" + c."lostSelectedCount"`,
  };
  return [
    tableDownload('terms', 'Each GO term under both annotation sets', async (store) => {
      const { beforeRunId, afterRunId } = await loadSummary<ReleaseComparisonSummary>(store.db, id);
      return storedTable(store, changes, [
        TERM_COLUMNS,
        stored('c', 'outcome', 'reasons', 'shift'),
        otherTermTest({ suffix: 'before', runId: beforeRunId, position: sql`c."beforeTest"` }),
        otherTermTest({ suffix: 'after', runId: afterRunId, position: sql`c."afterTest"` }),
        named({
          successor: sql`(SELECT accession FROM "Term" WHERE id = c."successorId")`,
          absorbed: sql`ARRAY(SELECT accession FROM "Term" WHERE id = ANY(c.absorbed) ORDER BY accession)`,
          gainedCount: sql`cardinality(c.gained)`,
          lostCount: sql`cardinality(c.lost)`,
          gainedSelected: symbolsOf(sql`c.gained[:c."gainedSelectedCount"]`),
          lostSelected: symbolsOf(sql`c.lost[:c."lostSelectedCount"]`),
        }),
      ]);
    }),
  ];
}
