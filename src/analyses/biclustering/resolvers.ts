import type { Resolvers } from '../../generated/graphql.js';
import type { BiclusterAssociation, BiclusterVariant } from '../../generated/prisma/client.js';
import { turnRows } from '../../methods/biclustering/measureTurned.js';
import { standardBand } from '../../methods/biclustering/standardBand.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, resultRow } from '../../resolving/fields.js';
import { type PagedList, sql, type Sql } from '../../store/pagedList.js';
import { geneSetRows } from '../common/geneSets.js';
import { acrossRuns, lookedUp, pagesOf, SAME_TERM } from '../common/ResultTable.js';
import { TERM_TESTS } from '../enrichment/tables.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import { geneSetDownloads } from './downloads.js';
import { BICLUSTERS } from './tables.js';

export type BiclusteringModel = Result<BiclusteringSummary>;
export type SampleAssociationModel = BiclusterAssociation;

/** A bicluster's rows in a table. */
function ownRows<Row>(table: Sql): PagedList<Row> {
  const where = [sql`t."runId" = owner."runId" AND t.bicluster = owner.position`];
  return { select: sql`t.*`, from: sql`${table} t`, where, position: sql`t.position` };
}

const OWN_ASSOCIATIONS = ownRows<BiclusterAssociation>(sql`"BiclusterAssociation"`);
const OWN_VARIANTS = ownRows<BiclusterVariant>(sql`"BiclusterVariant"`);

export const resolvers: Resolvers = {
  Biclustering: { biclusters: pagesOf(BICLUSTERS), findings: ({ findings }) => findings ?? [] },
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
    async band({ runId, position, inverted, measuredTurned }, _, context) {
      const members = await context.whole(geneSetRows, { runId, position });
      const rows = await Promise.all(members.map((member) => resultRow(member, _, context)));
      const { standardized, lower, upper } = standardBand(
        turnRows(
          rows.map((row) => row.values),
          measuredTurned ? inverted : [],
        ),
      );
      return {
        turned: measuredTurned,
        profiles: rows.map((_, row) => [...rowOf(standardized, row)]),
        lower: [...lower],
        upper: [...upper],
      };
    },
    terms: pagesOf(TERM_TESTS),
    associations: ({ runId, position }, _, context) => context.whole(OWN_ASSOCIATIONS, { runId, position }),
    variants: ({ runId, position }, _, context) => context.whole(OWN_VARIANTS, { runId, position }),
  },
  BiclusterVariant: { samples: ({ runId, samples }, _, context) => context.samples(runId, samples) },
};
