import { named, pValue, stored } from '../../downloads/columns.js';
import type { Download } from '../../downloads/Download.js';
import type * as Api from '../../generated/graphql.js';
import type { Run } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { atLeast, below, equals } from '../common/filters.js';
import { fileOf, type ResultTable } from '../common/ResultTable.js';
import { foundSetColumns } from '../replication/SetSource.js';
import type { MatchingSummary } from './matching.js';

const t = columnsOf('SetMatch');
const sharedCount = sql`cardinality(${t.sharedGenes})`;

export const MATCHES: ResultTable<'SetMatch', Api.MatchingMatchesArgs> = {
  model: 'SetMatch',
  filters: { mutual: equals(t.mutual), minJaccard: atLeast(t.jaccard), maxAdjusted: below(t.adjusted) },
  file: {
    name: 'matches',
    title: 'The best match of each set',
    listLength: sharedCount,
    columns: ({ first, second }: MatchingSummary) => [
      foundSetColumns('first', first, t.first),
      foundSetColumns('second', second, t.second),
      stored(t.firstCount, t.secondCount),
      named({ sharedCount }),
      stored(t.jaccard, t.mutual),
      pValue(t.log10P),
      stored(t.adjusted, t.sharedGenes),
    ],
  },
};

export const downloads = (run: Run): Download[] => [fileOf(MATCHES, run)];
