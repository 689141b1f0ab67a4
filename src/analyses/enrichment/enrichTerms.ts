import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import { indexes } from '../../collections.js';
import type { AspectSummary, EnrichmentSettings } from '../../generated/graphql.js';
import { Aspect, type TermTest } from '../../generated/prisma/client.js';
import { type GeneSelection, selectGenes } from '../../methods/enrichment/selectGenes.js';
import { testTerms } from '../../methods/enrichment/testTerms.js';
import { rankGenes } from '../../methods/statistics/rankGenes.js';

export const ASPECTS = Object.values(Aspect);

/** The genes to test terms on. Without ranks there is only Fisher's test. */
export type SelectedGenes = GeneSelection & { ranks: Int32Array | null };

export interface EnrichedTerms {
  /** Smallest Fisher p first. */
  tests: Omit<TermTest, 'runId' | 'geneSet' | 'position'>[];
  aspects: AspectSummary[];
  /** For each of `ASPECTS`, the selected genes in its retained terms. */
  retainedGenes: number[][];
}

export function selectByScore(
  scores: readonly { log10P: number; adjusted: number }[],
  settings: EnrichmentSettings,
): SelectedGenes {
  const ranks = rankGenes(scores.map(({ log10P }) => log10P));
  return { ranks, ...selectGenes({ ranks, adjusted: scores.map(({ adjusted }) => adjusted) }, settings) };
}

export function selectListed(geneCount: number, listed: Iterable<number>): SelectedGenes {
  const selected = new Uint8Array(geneCount);
  for (const gene of listed) selected[gene] = 1;
  const count = selected.reduce((sum, flag) => sum + flag, 0);
  return { selected, ranks: null, significantCount: count, selectedCount: count, capped: false };
}

/** Tests the terms of each aspect against that aspect's own universe. */
export function enrichTerms(
  terms: readonly TermGenes[],
  genes: SelectedGenes,
  settings: Pick<EnrichmentSettings, 'minTermSize' | 'termThreshold' | 'termCorrection'>,
): EnrichedTerms {
  const result: EnrichedTerms = { tests: [], aspects: [], retainedGenes: [] };
  for (const aspect of ASPECTS) {
    const own = terms.filter((term) => term.aspect === aspect);
    const members = own.map((term) => term.genes);
    const { universeSize, selectedCount, tests } = testTerms(members, genes, {
      ...settings,
      correction: settings.termCorrection,
    });
    const isInRetained = new Uint8Array(genes.selected.length);
    for (const { term, fisher, ks, ...counts } of tests) {
      if (counts.retained) for (const gene of members[term]) isInRetained[gene] = genes.selected[gene];
      result.tests.push({
        termId: own[term].id,
        ...counts,
        fisherLog10P: fisher.log10P,
        fisherAdjusted: fisher.adjusted,
        ksStatistic: ks?.statistic ?? null,
        ksLog10P: ks?.log10P ?? null,
        ksAdjusted: ks?.adjusted ?? null,
      });
    }
    const retainedTerms = tests.filter((test) => test.retained).length;
    result.aspects.push({ aspect, universeSize, selectedCount, testedTerms: tests.length, retainedTerms });
    result.retainedGenes.push(indexes(isInRetained.length).filter((gene) => isInRetained[gene]));
  }
  result.tests.sort((first, second) => first.fisherLog10P - second.fisherLog10P);
  return result;
}
