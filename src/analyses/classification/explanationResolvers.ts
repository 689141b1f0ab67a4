import { sum } from '../../base/collections.js';
import { requireInput, requireRange } from '../../base/requireInput.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Classification } from '../../generated/prisma/client.js';
import type { Context, Result } from '../../resolving/Context.js';
import { resultRow, term } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { geneImportanceList, importancesOfGene, importancesOfTerm, termImportanceList } from './classificationLists.js';
import { explainSample, type Explanation } from './explainSample.js';
import type { ForestKey } from './storedForests.js';

export type ExplanationModel = Explanation;
export type GeneContributionModel = Result<Explanation['genes'][number]>;
export type TermContributionModel = { termId: number; values: number[] };

function largest<Contribution extends { values: number[] }>(
  contributions: Contribution[],
  count?: number | null,
): Contribution[] {
  return contributions
    .map((contribution) => ({ contribution, size: sum(contribution.values.map(Math.abs)) }))
    .sort((first, second) => second.size - first.size)
    .slice(0, requireRange('first', count ?? Infinity, 0))
    .map(({ contribution }) => contribution);
}

function classification(key: ForestKey, _args: unknown, { batches }: Context): Promise<Classification> {
  return batches.row('Classification', { runId: key.runId, position: key.classification });
}

export const explanationResolvers: Resolvers = {
  Classification: {
    geneImportance: ({ runId, position }, args, context) =>
      context.connection(geneImportanceList(args.orderBy), [runId, position], args),
    termImportance: ({ runId, position }, args, context) =>
      context.connection(termImportanceList(args.orderBy, args.maxAnnotated), [runId, position], args),
    async explanation({ runId, position }, { sample, split = null }, { batches, db }) {
      const key = { runId, classification: position };
      const explanation = await batches.load(`explanations in ${split} of ${sample}`, key, (keys) =>
        explainSample(db, keys, { sample, split }),
      );
      requireInput(
        explanation,
        `"${sample}" is not among the samples that this forest was tested on${split === null ? '' : ` in split ${split}`}.`,
      );
      return explanation;
    },
  },
  Gene: { importances: ({ id }, args, context) => context.connection(importancesOfGene, [id], args) },
  Term: { importances: ({ id }, args, context) => context.connection(importancesOfTerm, [id], args) },
  GeneImportance: {
    classification,
    row: resultRow,
    rankRange: ({ bestRank: best, worstRank: worst }) => (best === null || worst === null ? null : { best, worst }),
  },
  TermImportance: { classification, term, geneCount: ({ genes }) => genes.length },
  Explanation: {
    genes: ({ runId, genes }, { first }) => largest(genes, first).map((gene) => ({ runId, ...gene })),
    async terms({ runId, classification, genes, baseValues }, { first }, { batches }) {
      const terms = await batches.rows('TermImportance', { runId, classification }, sql`"termId"`);
      const valuesOf = new Map(genes.map(({ position, values }) => [position, values]));
      const summed = terms.flatMap(({ termId, genes: rows }) => {
        const own = rows.filter((row) => valuesOf.has(row)).map((row) => valuesOf.get(row)!);
        return own.length > 0
          ? { termId, values: baseValues.map((_, label) => sum(own.map((gene) => gene[label]))) }
          : [];
      });
      return largest(summed, first);
    },
  },
  GeneContribution: { row: resultRow },
  TermContribution: { term },
};
