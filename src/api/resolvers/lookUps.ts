import { loadGeneSet, setsOfGene } from '../../analyses/common/publicGeneSets.js';
import { requireInput } from '../../base/requireInput.js';
import { datasetList } from '../../catalog/datasetLists.js';
import { findGeneRows, type GeneRow } from '../../catalog/genes/findGeneRows.js';
import { expressionBy, formsGroups, geneValues, type GeneValues } from '../../catalog/genes/geneExpression.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import * as found from '../../catalog/searchLists.js';
import type { Search } from '../../catalog/searchLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import { readLabelledRows } from '../../store/matrixBlocks.js';
import { sql } from '../../store/pagedList.js';

export type SearchResultsModel = Search;
export type GeneExpressionModel = GeneValues & { dataset: Dataset };

const MAX_SEARCH_LENGTH = 200;

async function readExpression(
  { batches, db }: Context,
  dataset: Dataset,
  rows: GeneRow[],
): Promise<GeneExpressionModel> {
  const labels = rows.filter(({ datasetId }) => datasetId === dataset.id).map(({ label }) => label);
  const [samples, stored] = await Promise.all([
    batches.rows('Sample', { datasetId: dataset.id }, sql`position`),
    batches.load('gene rows', { id: dataset.id, labels }, async (keys) => {
      const all = await readLabelledRows(
        db,
        keys.map(({ id }) => id),
        keys.flatMap((key) => key.labels),
      );
      return keys.map((key) =>
        all.filter(({ datasetId, label }) => datasetId === key.id && key.labels.includes(label)),
      );
    }),
  ]);
  return { dataset, ...geneValues(dataset, samples, stored) };
}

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
      return context.connection(datasetList(datasetIds, args.dataset), {}, args, (dataset) =>
        readExpression(context, dataset, rows),
      );
    },
    geneSets: ({ id }, args, context) =>
      context.connection(setsOfGene, { id }, args, (key) => loadGeneSet(context, key)),
  },
  GeneExpression: {
    values: ({ values }) => Array.from(values, (value) => (Number.isNaN(value) ? null : value)),
    async byAttribute({ dataset, values }, { attributes: names }, context) {
      const attributes = (await context.attributes(dataset.id)).filter((attribute) =>
        names ? names.includes(attribute.name) : formsGroups(attribute) && attribute.name !== dataset.subjectAttribute,
      );
      return attributes.map((attribute) => expressionBy(attribute, values));
    },
  },
};
