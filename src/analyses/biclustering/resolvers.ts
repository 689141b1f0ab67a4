import type { Resolvers } from '../../generated/graphql.js';
import { standardBand } from '../../methods/biclustering/standardBand.js';
import { matrixFromRows, rowOf } from '../../methods/DenseMatrix.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, pValue, resultId, resultRow, summaryResult } from '../../resolving/fields.js';
import { geneSetRows } from '../common/geneSets.js';
import { setTerms } from '../enrichment/setTerms.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import { biclusterList } from './biclusterList.js';
import { geneSetDownloads } from './downloads.js';

export type BiclusteringModel = Result<BiclusteringSummary>;

export const resolvers: Resolvers = {
  BiclusteringRun: { result: summaryResult<BiclusteringSummary> },
  Biclustering: {
    id: resultId,
    biclusters: ({ runId }, args, context) => context.connection(biclusterList(args), [runId], args),
  },
  Bicluster: {
    id: positionedId('bicluster'),
    downloads: downloadsField(geneSetDownloads, positionedId('bicluster')),
    number: ({ position }) => position + 1,
    pValue: ({ log10P }) => (log10P === null ? null : pValue(log10P)),
    samples: ({ runId, samples }, _, context) => context.samples(runId, samples),
    async band({ runId, position }, _, context) {
      const members = await context.whole(geneSetRows, [runId, position]);
      const rows = await Promise.all(members.map((member) => resultRow(member, _, context)));
      const { standardized, lower, upper } = standardBand(matrixFromRows(rows.map((row) => row.values)));
      return { profiles: rows.map((_, row) => [...rowOf(standardized, row)]), lower: [...lower], upper: [...upper] };
    },
    terms: setTerms,
  },
};
