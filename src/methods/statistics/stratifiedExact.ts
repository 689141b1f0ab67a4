import { instantiate } from '../../generated/assembly/counts.js';
import { logHypergeometric } from './fisherExact.js';
import { toLog10P } from './tails.js';

/** Of one stratum's genes: all, those that are selected, and those in the term. */
export interface Stratum {
  size: number;
  selected: number;
  annotated: number;
}

/** The exports of assembly/counts, where they are described. */
interface Kernels {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly strata: { readonly value: number };
  reserve(count: number): void;
  logRelativeTail(count: number, edge: number): number;
}

const WORDS_PER_STRATUM = 4;
const kernels = instantiate() as Kernels;
let view = new Int32Array();

/** A view is emptied when the kernels' memory grows. */
function strataMemory(count: number): Int32Array {
  if (view.length >= WORDS_PER_STRATUM * count) return view;
  kernels.reserve(count);
  return (view = new Int32Array(kernels.memory.buffer, kernels.strata.value, WORDS_PER_STRATUM * count));
}

const fewestHits = ({ size, selected, annotated }: Stratum): number => Math.max(0, annotated + selected - size);
const mostHits = ({ selected, annotated }: Stratum): number => Math.min(selected, annotated);

/** ln of the probability that at least `edge` annotated genes are selected, or else that so many are not. */
function logFarTail(strata: readonly Stratum[], edge: number, ofSelected: boolean): number {
  let words = strataMemory(strata.length);
  strata.forEach(({ size, selected, annotated }, stratum) => {
    words[WORDS_PER_STRATUM * stratum] = size;
    words[WORDS_PER_STRATUM * stratum + 1] = ofSelected ? selected : size - selected;
    words[WORDS_PER_STRATUM * stratum + 2] = annotated;
  });
  let logP = kernels.logRelativeTail(strata.length, edge);
  words = strataMemory(strata.length);
  for (let at = 0; at < WORDS_PER_STRATUM * strata.length; at += WORDS_PER_STRATUM)
    logP += logHypergeometric(words[at], words[at + 1], words[at + 2], words[at + 3]);
  return logP;
}

/**
 * The exact test of over-representation within strata (Birch 1964), as log10 p. Under the null hypothesis, a term's
 * selected genes are a sum of one hypergeometric count for each stratum; p is its upper tail at `hits`.
 */
export function stratifiedExact(allStrata: readonly Stratum[], hits: number): number {
  const strata: Stratum[] = [];
  let [free, fewest, expected, annotated] = [hits, 0, 0, 0];
  for (const stratum of allStrata) {
    if (fewestHits(stratum) === mostHits(stratum)) {
      free -= mostHits(stratum);
      continue;
    }
    strata.push(stratum);
    fewest += fewestHits(stratum);
    annotated += stratum.annotated;
    expected += (stratum.annotated * stratum.selected) / stratum.size;
  }
  if (free <= fewest) return 0;
  if (free > expected) return toLog10P(logFarTail(strata, free, true));
  return toLog10P(Math.log1p(-Math.exp(logFarTail(strata, annotated - free + 1, false))));
}
