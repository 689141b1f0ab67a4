import { geneNames, named, pValue, stored } from '../../downloads/columns.js';
import type { Download } from '../../downloads/Download.js';
import type * as Api from '../../generated/graphql.js';
import type { Run } from '../../generated/prisma/client.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { equals } from '../common/filters.js';
import { fileOf, type ResultTable } from '../common/ResultTable.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import { foundSetColumns } from './SetSource.js';

const t = columnsOf('SetReplication');
const geneCount = sql`${t.foundCount} + cardinality(${t.missing})`;

export const REPLICATIONS: ResultTable<'SetReplication', Api.ReplicationSetsArgs> = {
  model: 'SetReplication',
  joins: sql`LEFT JOIN "GeneSet" s ON s."runId" = t."runId" AND s.position = t.position`,
  filters: { replicated: equals(t.replicated) },
  file: {
    name: 'sets',
    title: 'Coherence of each set in this matrix',
    listLength: geneCount,
    columns: ({ source }: ReplicationSummary, { id }) => [
      foundSetColumns('geneSet', source, t.source),
      named({ geneCount }),
      stored(t.foundCount, t.coherence, t.randomMean, t.randomUpper, t.randomSets),
      pValue(t.log10P),
      stored(t.adjusted, t.replicated),
      named({ genes: geneNames(id, sql`s.rows`), missing: t.missing }),
    ],
  },
};

export const downloads = (run: Run): Download[] => [fileOf(REPLICATIONS, run)];

export { ofGenes as matrixRecipe } from '../common/MatrixRecipe.js';
