import { loadGeneSet, setsOfGene } from '../../analyses/common/publicGeneSets.js';
import { requireInput } from '../../base/requireInput.js';
import { datasetList } from '../../catalog/datasetLists.js';
import { findGeneRows } from '../../catalog/genes/findGeneRows.js';
import { expressionBy, formsGroups, type GeneValues } from '../../catalog/genes/geneExpression.js';
import { optionalAnnotationSet, requireDataset, requireOrthologues } from '../../catalog/lookUp.js';
import { termGeneList } from '../../catalog/ontologyLists.js';
import * as found from '../../catalog/searchLists.js';
import type { Search } from '../../catalog/searchLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import { readGeneValues } from '../../resolving/readGeneValues.js';
import { planAside } from '../planning/planAside.js';
import { annotationSetNamed } from './ontologies.js';

export type SearchResultsModel = Search;
export type GeneExpressionModel = GeneValues & { dataset: Dataset };
export type TermScoresModel = SampleValues & { geneCount: number };

type SampleValues = Omit<GeneExpressionModel, 'labels'>;

interface SampleValueResolvers {
  values(parent: SampleValues): (number | null)[];
  byAttribute(
    parent: SampleValues,
    args: { attributes?: readonly string[] | null },
    context: Context,
  ): Promise<ReturnType<typeof expressionBy>[]>;
}

const MAX_SEARCH_LENGTH = 200;

const sampleValues: SampleValueResolvers = {
  values: ({ values }) => Array.from(values, (value) => (Number.isNaN(value) ? null : value)),
  async byAttribute({ dataset, values }, { attributes: names }, context) {
    const attributes = (await context.attributes(dataset.id)).filter((attribute) =>
      names ? names.includes(attribute.name) : formsGroups(attribute) && attribute.name !== dataset.subjectAttribute,
    );
    return attributes.map((attribute) => expressionBy(attribute, values));
  },
};

/** From a gene or a term back to all that involves it, and from a text to those. */
export const lookUpResolvers: Resolvers = {
  Query: {
    async search(_, args, { db }) {
      const text = args.text.trim();
      requireInput(
        text.length > 0 && text.length <= MAX_SEARCH_LENGTH,
        `\`text\` must have from 1 to ${MAX_SEARCH_LENGTH} characters.`,
      );
      return { text, annotationSet: await optionalAnnotationSet(db, args.annotations) };
    },
  },
  SearchResults: {
    genes: (search, args, context) => context.connection(found.foundGenes(search), {}, args),
    terms: (search, args, context) => context.connection(found.foundTerms(search), {}, args),
    studies: (search, args, context) => context.connection(found.foundStudies(search), {}, args),
    datasets: (search, args, context) => context.connection(found.foundDatasets(search), {}, args),
    samples: (search, args, context) => context.connection(found.foundSamples(search), {}, args),
  },
  Gene: {
    async expression({ id, annotationSetId }, args, context) {
      const rows = await context.batches.load(`rows of genes ${annotationSetId}`, id, (ids) =>
        findGeneRows(context.db, annotationSetId, ids),
      );
      const datasetIds = [...new Set(rows.map(({ datasetId }) => datasetId))].sort((first, second) => first - second);
      return context.connection(datasetList(datasetIds, args.dataset), {}, args, async (dataset) => {
        const labels = rows.filter(({ datasetId }) => datasetId === dataset.id).map(({ label }) => label);
        return { dataset, ...(await readGeneValues(context, dataset, labels)) };
      });
    },
    geneSets: ({ id }, args, context) =>
      context.connection(setsOfGene, { id }, args, (key) => loadGeneSet(context, key)),
  },
  GeneExpression: sampleValues,
  TermScores: sampleValues,
  Term: {
    async scores({ id, ontologyId }, args, context) {
      const { db, store, budget } = context;
      budget.countScan();
      const [dataset, set] = await Promise.all([
        requireDataset(db, args.dataset),
        annotationSetNamed(context, args.annotations),
      ]);
      requireInput(
        set.ontologyId === ontologyId,
        `The annotation set "${set.name}" is on another release than this term.`,
      );
      const genes = await context.whole(termGeneList({ propagate: true, includeRegulates: false }), {
        id,
        annotationSetId: set.id,
      });
      const orthologuesId = args.orthologues == null ? undefined : (await requireOrthologues(db, args.orthologues)).id;
      const scoring = { dataset, annotationSetId: set.id, orthologuesId, geneIds: genes.map((gene) => gene.id) };
      return { dataset, ...(await planAside(store, 'scoreTerm', scoring, { isBrief: false })) };
    },
  },
};
