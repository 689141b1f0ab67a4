import { findGeneSet } from '../../analyses/common/geneSets.js';
import { chooseTest } from '../../analyses/groups/chooseTest.js';
import { designOf, findAssociations } from '../../analyses/groups/Design.js';
import { groupSizes } from '../../analyses/groups/Groups.js';
import { Observations } from '../../analyses/groups/Observations.js';
import { requestGroups } from '../../analyses/groups/requestGroups.js';
import { rowList } from '../../catalog/datasetLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import { pValue, run, setRows } from './fields.js';

/** What the results of all analyses share: rows, gene sets, accounting and the design of groups. */
export const matrixResolvers: Resolvers = {
  Query: {
    geneSet: (_, { id }, { db }) => findGeneSet(db, id),
    async design(_, args, { db }) {
      const { groups, matrix } = await requestGroups(db, args.groups, null);
      return designOf({ matrix: matrix.plan, groups, choice: chooseTest(groups, args.groups.test) });
    },
  },
  GeneSet: {
    __resolveType: ({ type }) => type,
    run,
    rows: setRows,
  },
  Row: {
    gene: ({ geneId }, _, { batches }) => (geneId === null ? null : batches.row('Gene', { id: geneId })),
    async values({ runId, position, values: listed }, _, { batches }) {
      const values = listed ?? (await batches.row('ResultRow', { runId, position })).values;
      return values.length > 0 ? values : null;
    },
  },
  Accounting: {
    exclusions: ({ runId, exclusions }) => exclusions.map((exclusion) => ({ runId, ...exclusion })),
  },
  Exclusion: {
    async rows({ runId, reason }, args, context) {
      const { datasetId } = await context.batches.row('Run', { id: runId });
      return context.connection(rowList(args.search, reason), [datasetId!, runId], args);
    },
  },
  Design: {
    attribute: ({ groups }) => groups.attribute,
    groups: ({ groups }) => groupSizes(groups),
    subject: ({ groups }) => groups.subject,
    subjectUse: ({ groups }) => new Observations(groups).subjectUse,
    covariates: ({ groups }) => groups.covariates,
    test: ({ choice }) => choice?.test,
    testReason: ({ choice }) => choice?.reason,
    async associations(design, _, context) {
      const associations = findAssociations(design, await context.attributes(design.datasetId));
      return associations.map((association) => ({ ...association, pValue: pValue(association.log10P) }));
    },
  },
};
