import { MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import type { Background } from './Background.js';
import { highestScores } from './highestScores.js';
import { createBitCorrelator } from './scanGenes.js';

const MOST_GENES = 24;
/** A partner's correlation is this many standard errors from 0. */
const LEAST_ERRORS = 4;

/** A gene and its partners. */
export interface Partnership {
  readonly anchor: number;
  /** Ascending, with the anchor. */
  readonly genes: number[];
}

/**
 * For each of these genes, those that go with it over all conditions beyond chance, if there are enough. Among many
 * conditions a module shows even if it holds in a third of them. One bit a cell loses a third of the correlation, and
 * makes it cheap to try thousands of genes.
 */
export function findPartners(input: { background: Background; anchors: number[]; inverted: boolean }): Partnership[] {
  const { background, anchors, inverted } = input;
  const correlate = createBitCorrelator(background, inverted);
  const least = LEAST_ERRORS / Math.sqrt(background.matrix.columns);
  return anchors.flatMap((anchor) => {
    const genes = highestScores(correlate(anchor), MOST_GENES, least);
    return genes.length < MINIMUM_SIDE ? [] : { anchor, genes };
  });
}
