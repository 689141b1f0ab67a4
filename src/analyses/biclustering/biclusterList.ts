import type { BiclusteringBiclustersArgs, BiclusterOrder } from '../../generated/graphql.js';
import type { Bicluster } from '../../generated/prisma/client.js';
import { byNumber, type PagedList, type Sql, sql, when } from '../../store/pagedList.js';
import { inGeneSet } from '../common/geneSets.js';

const NUMBERS: Record<BiclusterOrder, Sql> = {
  MSA: sql`b.msa`,
  MSR: sql`b.msr`,
  VOLUME: sql`b.volume`,
  GENE_VARIANCE: sql`b."geneVariance"`,
  GENE_COUNT: sql`b."geneCount"`,
  ENRICHED_TERMS: sql`b."enrichedTermCount"`,
};

function holdsGene(name: string): Sql {
  return sql`EXISTS (
    SELECT FROM "ResultRow" r LEFT JOIN "Gene" g ON g.id = r."geneId"
    WHERE ${inGeneSet(sql`b."runId"`, sql`b.position`)}
      AND lower(${name}) IN (lower(r.labels[1]), lower(g.symbol), lower(g.accession)))`;
}

/** A run's biclusters. Its owner is the run. */
export function biclusterList({ filter, orderBy, direction }: BiclusteringBiclustersArgs): PagedList<Bicluster> {
  return {
    select: sql`b.*`,
    from: sql`"Bicluster" b`,
    where: [
      sql`b."runId" = owner.a`,
      when(filter.minGenes, (least) => sql`b."geneCount" >= ${least}`),
      when(filter.minSamples, (least) => sql`b."sampleCount" >= ${least}`),
      when(filter.maxMsa, (most) => sql`b.msa <= ${most}`),
      when(filter.maxMsr, (most) => sql`b.msr <= ${most}`),
      when(filter.enriched, (enriched) => sql`(coalesce(b."enrichedTermCount", 0) > 0) = ${enriched}`),
      when(filter.maxP, (p) => sql`b."log10P" < ${Math.log10(Math.max(p, Number.MIN_VALUE))}`),
      when(filter.pattern, (pattern) => sql`b.pattern::text = ${pattern}`),
      when(filter.gene, holdsGene),
    ],
    position: sql`b.position`,
    order: byNumber(orderBy && NUMBERS[orderBy], direction),
  };
}
