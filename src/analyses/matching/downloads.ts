import { named, pValue, stored } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { Run } from '../../generated/prisma/client.js';
import { sql } from '../../store/pagedList.js';
import { loadSummary } from '../common/summaries.js';
import { foundSetColumns } from '../replication/downloads.js';
import type { MatchingSummary } from './matching.js';

export function downloads({ id }: Run): Download[] {
  const matches = {
    from: sql`"SetMatch" m`,
    where: sql`m."runId" = ${id}`,
    position: sql`m.position`,
    listLength: sql`cardinality(m."sharedGenes")`,
  };
  return [
    tableDownload('matches', 'The best match of each set', async (store) => {
      const { first, second } = await loadSummary<MatchingSummary>(store.db, id);
      return storedTable(store, matches, [
        foundSetColumns('first', first, sql`m.first`),
        foundSetColumns('second', second, sql`m.second`),
        stored('m', 'firstCount', 'secondCount'),
        named({ sharedCount: matches.listLength }),
        stored('m', 'jaccard', 'mutual'),
        pValue(sql`m."log10P"`),
        stored('m', 'adjusted', 'sharedGenes'),
      ]);
    }),
  ];
}
