import { type ListedRow, setRows } from '../../analyses/common/geneSets.js';
import { findGeneSet, type PublicGeneSet } from '../../analyses/common/publicGeneSets.js';
import type { Accounting } from '../../analyses/common/summaries.js';
import { describeEffect, describeQuestion, modelFormula } from '../../analyses/groups/describeQuestion.js';
import type { Design } from '../../analyses/groups/Design.js';
import type { findAssociations } from '../../analyses/groups/findAssociations.js';
import { subjectUseOf } from '../../analyses/groups/Observations.js';
import { pick } from '../../base/collections.js';
import { rowList } from '../../catalog/datasetLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Context, Result } from '../../resolving/Context.js';
import { sql } from '../../store/pagedList.js';
import { areFewSamples, isBriefInput, planAside } from '../planning/planAside.js';
import { requireRanges } from '../requireRanges.js';
import { findTerm } from './ontologies.js';

export type RowModel = ListedRow & { values?: number[] };
export type GeneSetModel = PublicGeneSet;
export type AccountingModel = Accounting;
export type ExclusionModel = Result<Accounting['exclusions'][number]>;
export type DesignModel = Design;
export type AssociationModel = Awaited<ReturnType<typeof findAssociations>>[number];

/** Each may take thousands of permutations. */
const FEW_ATTRIBUTES = 10;
const QUICKLY_COUNTED = 50_000;

async function isSmall({ datasetId: id }: Design, { batches }: Context): Promise<boolean> {
  return areFewSamples((await batches.row('Dataset', { id })).sampleCount);
}

/** What the results of all analyses share: rows, gene sets, accounting and the design of groups. */
export const matrixResolvers: Resolvers = {
  Query: {
    geneSet: (_, { id }, { db }) => findGeneSet(db, id),
    async design(_, { groups }, { store }) {
      requireRanges('GroupsInput', groups);
      return planAside(store, 'checkDesign', groups, { isBrief: await isBriefInput(store.db, groups) });
    },
  },
  GeneSet: { __resolveType: ({ type }) => type, rows: setRows },
  Row: {
    async term({ runId, labels: [label], geneId }, _, context) {
      const { annotationSetId: id } =
        geneId === null && /^GO:\d+$/.test(label) ? await context.batches.row('Run', { id: runId }) : {};
      return id ? findTerm(context, (await context.batches.row('AnnotationSet', { id })).ontologyId, label) : null;
    },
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
      return context.connection(rowList(args.search, reason), { id: datasetId!, runId }, args);
    },
  },
  Design: {
    attribute: ({ groups }) => groups.attribute,
    groups: (design, _, { store }) =>
      planAside(store, 'groupSizesOf', design, { isBrief: design.samples.length <= QUICKLY_COUNTED }),
    question: ({ groups }) => describeQuestion(groups),
    effect: ({ groups }) => describeEffect(groups),
    formula: ({ groups, choice }) => (choice?.test === 'MODERATED' ? modelFormula(groups) : null),
    crossing: ({ groups: { question } }) => (question?.kind === 'INTERACTION' ? question : null),
    trend: ({ groups: { question } }) => (question?.kind === 'TREND' ? question.degrees : null),
    samples: async ({ datasetId, samples }, _, { batches }) =>
      pick(await batches.rows('Sample', { datasetId }, sql`position`), samples),
    subject: ({ groups }) => groups.subject,
    subjectUse: ({ groups }) => subjectUseOf(groups),
    countsSummed: ({ groups }) => groups.summed ?? false,
    covariates: ({ groups }) => groups.covariates,
    test: ({ choice }) => choice?.test,
    testReason: ({ choice }) => choice?.reason,
    async associations(design, _, context) {
      const isBrief =
        (await isSmall(design, context)) && (await context.attributes(design.datasetId)).length <= FEW_ATTRIBUTES;
      return planAside(context.store, 'associationsOf', design, { isBrief });
    },
    pairings: async (design, _, context) =>
      planAside(context.store, 'pairingsOf', design, { isBrief: await isSmall(design, context) }),
  },
};
