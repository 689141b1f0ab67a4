import gammaln from '@stdlib/math-base-special-gammaln';
import { toLog10P } from './tails.js';

/** Grown to the largest universe so far: one run tests hundreds of gene sets against the same one. */
const logFactorials: number[] = [];

/**
 * Fisher's exact test of over-representation, the upper tail of the hypergeometric distribution. The returned function
 * gives log10 p for a term of `annotated` genes of which `hits` are selected.
 */
export function createFisherExact(
  universeSize: number,
  selectedCount: number,
): (annotated: number, hits: number) => number {
  const unselectedCount = universeSize - selectedCount;

  /** ln P(X ≥ hits) when `marked` genes count as hits, for `hits` above the mean, where the terms only shrink. */
  function logFarTail(marked: number, drawn: number, hits: number): number {
    const unmarked = universeSize - marked;
    let sum = 1;
    for (let k = hits, term = 1; term > sum * Number.EPSILON; k++) {
      term *= ((marked - k) * (drawn - k)) / ((k + 1) * (unmarked - drawn + k + 1));
      sum += term;
    }
    return logHypergeometric(universeSize, marked, drawn, hits) + Math.log(sum);
  }

  return (annotated, hits) => {
    if (hits <= Math.max(0, annotated - unselectedCount)) return 0;
    if (hits * universeSize > annotated * selectedCount) return toLog10P(logFarTail(selectedCount, annotated, hits));
    return toLog10P(Math.log1p(-Math.exp(logFarTail(unselectedCount, annotated, annotated - hits + 1))));
  };
}

/** ln P(X = hits) when so many of `size` genes are drawn, and `marked` of all count as hits. */
export function logHypergeometric(size: number, marked: number, drawn: number, hits: number): number {
  while (logFactorials.length <= size) logFactorials.push(gammaln(logFactorials.length + 1));
  return logChoose(marked, hits) + logChoose(size - marked, drawn - hits) - logChoose(size, drawn);
}

function logChoose(n: number, k: number): number {
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}
