import { sum } from '../../base/collections.js';
import { requireInput, requireRange } from '../../base/requireInput.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Classification } from '../../generated/prisma/client.js';
import type { Context, Result } from '../../resolving/Context.js';
import { resultRow } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { acrossRuns, pagesOf, SAME_GENE, SAME_TERM } from '../common/ResultTable.js';
import { explainSample, type Explanation } from './explainSample.js';
import type { ForestKey } from './storedForests.js';
import { GENE_IMPORTANCE, TERM_IMPORTANCE } from './tables.js';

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
    geneImportance: pagesOf(GENE_IMPORTANCE, { direction: 'DESC' }),
    termImportance: pagesOf(TERM_IMPORTANCE, { direction: 'DESC' }),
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
  Gene: {
    importances: acrossRuns(GENE_IMPORTANCE, {
      from: sql`"ResultRow" r JOIN "Classification" c ON c."runId" = r."runId"
                JOIN "GeneImportance" t ON (t."runId", t.classification, t.position) = (c."runId", c.position, r.position)`,
      where: sql`r."geneId" = ${SAME_GENE}`,
      position: sql`t.classification`,
    }),
  },
  Term: {
    importances: acrossRuns(TERM_IMPORTANCE, {
      where: sql`t."termId" = ${SAME_TERM}`,
      position: sql`t.classification`,
    }),
  },
  GeneImportance: {
    classification,
    row: resultRow,
    rankRange: ({ bestRank: best, worstRank: worst }) => (best === null || worst === null ? null : { best, worst }),
  },
  TermImportance: { classification, geneCount: ({ genes }) => genes.length },
  Explanation: {
    genes: ({ runId, genes }, { first }) => largest(genes, first).map((gene) => ({ runId, ...gene })),
    async terms({ runId, classification, genes, baseValues }, { first }, { batches }) {
      const terms = await batches.rows('TermImportance', { runId, classification }, sql`"termId"`);
      const valuesOf = new Map(genes.map(({ position, values }) => [position, values]));
      const summed = terms.flatMap(({ termId, genes: rows }) => {
        const ofTerm = rows.filter((row) => valuesOf.has(row)).map((row) => valuesOf.get(row)!);
        return ofTerm.length > 0
          ? { termId, values: baseValues.map((_, label) => sum(ofTerm.map((gene) => gene[label]))) }
          : [];
      });
      return largest(summed, first);
    },
  },
  GeneContribution: { row: resultRow },
};
