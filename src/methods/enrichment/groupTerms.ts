import type { TermGraph } from './TermGraph.js';

/**
 * For each of the `ranked` terms, strongest first, the term that represents it: the most similar of the stronger
 * representatives if that reaches `similarity` (above 0, at most 1), else itself.
 *
 * Similarity is the relevance of Schlicker et al. (2006), 2·IC(a) / (IC(s) + IC(t)) · (1 − share(a)) at the best common
 * ancestor a of s and t. A term's share is the fraction of the universe that it holds, and IC = −ln share.
 */
export function groupTerms(
  { members, parents }: TermGraph,
  ranked: readonly number[],
  { similarity }: { similarity: number },
): number[] {
  if (ranked.length === 0) return [];
  const universe = new Set<number>();
  members.forEach((genes, term) => {
    if (parents[term].length === 0) for (const gene of genes) universe.add(gene);
  });
  const shares = members.map((genes) => genes.length / universe.size);
  const information = shares.map((share) => -Math.log(share));
  // Of the representatives under an ancestor, the broadest is the most similar through it to any other term.
  const broadestRankUnder = new Map<number, number>();

  return ranked.map((term, rank) => {
    const ancestors = new Set([term]);
    for (const ancestor of ancestors) for (const parent of parents[ancestor]) ancestors.add(parent);

    let bestRank = rank;
    let best = similarity;
    for (const ancestor of ancestors) {
      const otherRank = broadestRankUnder.get(ancestor);
      if (otherRank === undefined || shares[ancestor] === 1) continue;
      const lin = (2 * information[ancestor]) / (information[term] + information[ranked[otherRank]]);
      const relevance = lin * (1 - shares[ancestor]);
      if (relevance > best || (relevance === best && otherRank < bestRank)) [best, bestRank] = [relevance, otherRank];
    }
    if (bestRank !== rank) return ranked[bestRank];

    for (const ancestor of ancestors) {
      const otherRank = broadestRankUnder.get(ancestor);
      if (otherRank === undefined || shares[term] > shares[ranked[otherRank]]) broadestRankUnder.set(ancestor, rank);
    }
    return term;
  });
}
