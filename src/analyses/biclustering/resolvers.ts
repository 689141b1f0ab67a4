import type { Resolvers } from '../../generated/graphql.js';
import { standardBand } from '../../methods/biclustering/standardBand.js';
import { matrixFromRows, rowOf } from '../../methods/DenseMatrix.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, resultRow } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { geneSetRows } from '../common/geneSets.js';
import { acrossRuns, lookedUp, pagesOf, SAME_TERM } from '../common/ResultTable.js';
import { TERM_TESTS } from '../enrichment/tables.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import { geneSetDownloads } from './downloads.js';
import { BICLUSTERS } from './tables.js';

export type BiclusteringModel = Result<BiclusteringSummary>;

export const resolvers: Resolvers = {
  Biclustering: { biclusters: pagesOf(BICLUSTERS) },
  Term: {
    biclusters: acrossRuns(BICLUSTERS, {
      from: sql`"TermTest" test ${lookedUp('Bicluster', sql`"runId" = test."runId" AND position = test."geneSet"`)}`,
      where: sql`test."termId" = ${SAME_TERM} AND test.retained`,
    }),
  },
  TermTest: {
    bicluster: ({ runId, geneSet }, _, { batches }) => batches.row('Bicluster', { runId, position: geneSet }),
  },
  Bicluster: {
    id: positionedId('bicluster'),
    downloads: downloadsField(geneSetDownloads, positionedId('bicluster')),
    number: ({ position }) => position + 1,
    samples: ({ runId, samples }, _, context) => context.samples(runId, samples),
    async band({ runId, position }, _, context) {
      const members = await context.whole(geneSetRows, { runId, position });
      const rows = await Promise.all(members.map((member) => resultRow(member, _, context)));
      const { standardized, lower, upper } = standardBand(matrixFromRows(rows.map((row) => row.values)));
      return { profiles: rows.map((_, row) => [...rowOf(standardized, row)]), lower: [...lower], upper: [...upper] };
    },
    terms: pagesOf(TERM_TESTS),
  },
};
