import type { TermGraph } from './TermGraph.js';
import { universeOf } from './universeOf.js';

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
  const universeSize = universeOf(members).length;
  const shareOf = (term: number): number => members[term].length / universeSize;
  const informationOf = (term: number): number => -Math.log(shareOf(term));
  // Of the representatives under an ancestor, the broadest is the most similar through it to any other term.
  const broadestRankUnder = new Map<number, number>();

  return ranked.map((term, rank) => {
    const ancestors = new Set([term]);
    for (const ancestor of ancestors) for (const parent of parents[ancestor]) ancestors.add(parent);

    let bestRank = rank;
    let best = similarity;
    for (const ancestor of ancestors) {
      const otherRank = broadestRankUnder.get(ancestor);
      if (otherRank === undefined || shareOf(ancestor) === 1) continue;
      const lin = (2 * informationOf(ancestor)) / (informationOf(term) + informationOf(ranked[otherRank]));
      const relevance = lin * (1 - shareOf(ancestor));
      if (relevance > best || (relevance === best && otherRank < bestRank)) [best, bestRank] = [relevance, otherRank];
    }
    if (bestRank !== rank) return ranked[bestRank];

    for (const ancestor of ancestors) {
      const otherRank = broadestRankUnder.get(ancestor);
      if (otherRank === undefined || shareOf(term) > shareOf(ranked[otherRank])) broadestRankUnder.set(ancestor, rank);
    }
    return term;
  });
}
