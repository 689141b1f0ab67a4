import { biclustering } from '../../analyses/biclustering/biclustering.js';
import type { BiclusteringSummary } from '../../analyses/biclustering/BiclusteringSummary.js';
import { biclusterList } from '../../analyses/biclustering/biclusterList.js';
import { geneSetRows } from '../../analyses/common/geneSets.js';
import type { Resolvers } from '../../generated/graphql.js';
import { standardBand } from '../../methods/biclustering/standardBand.js';
import { matrixFromRows, rowOf } from '../../methods/DenseMatrix.js';
import { analysisQuery, positionedId, pValue, resultId, resultRow, setTerms, summaryResult } from './fields.js';

export const biclusteringResolvers: Resolvers = {
  Query: { biclustering: analysisQuery(biclustering) },
  BiclusteringRun: { result: summaryResult<BiclusteringSummary> },
  Biclustering: {
    id: resultId,
    biclusters: ({ runId }, args, context) => context.connection(biclusterList(args), [runId], args),
  },
  Bicluster: {
    id: positionedId('bicluster'),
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
