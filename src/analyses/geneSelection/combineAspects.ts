import { indexes } from '../../base/collections.js';
import type { Venn } from '../../generated/graphql.js';
import type { GeneSubsets } from '../classification/prepareForests.js';

/** Positions among a selection's gene sets. The panel follows the six subsets. */
export const [UNION, ALL_GENES, PANEL] = [3, 5, 6];

const [PROCESS, FUNCTION, COMPONENT] = [1, 2, 4];
const ALL_THREE = PROCESS | FUNCTION | COMPONENT;

/** For each row, a bit for each aspect that selected it. */
function membership(rowCount: number, byAspect: readonly number[][]): Uint8Array {
  const bits = new Uint8Array(rowCount);
  [PROCESS, FUNCTION, COMPONENT].forEach((bit, aspect) => byAspect[aspect].forEach((row) => (bits[row] |= bit)));
  return bits;
}

/** The six subsets, in the order of `SubsetKind`, from the rows that each aspect selected. */
export function combineAspects(rowCount: number, byAspect: readonly number[][]): Omit<GeneSubsets, 'randomSets'> {
  const bits = membership(rowCount, byAspect);
  const all = indexes(rowCount);
  const aspects = [PROCESS, FUNCTION, COMPONENT].map((bit) => all.filter((row) => bits[row] & bit));
  const union = all.filter((row) => bits[row] !== 0);
  const intersection = all.filter((row) => bits[row] === ALL_THREE);
  return { subsets: [...aspects, union, intersection, all], tuneOn: union.length > 0 ? union : all };
}

export function countVenn(rowCount: number, byAspect: readonly number[][]): Venn {
  const counts = new Array<number>(ALL_THREE + 1).fill(0);
  for (const bits of membership(rowCount, byAspect)) counts[bits]++;
  return {
    processOnly: counts[PROCESS],
    functionOnly: counts[FUNCTION],
    componentOnly: counts[COMPONENT],
    processAndFunction: counts[PROCESS | FUNCTION],
    processAndComponent: counts[PROCESS | COMPONENT],
    functionAndComponent: counts[FUNCTION | COMPONENT],
    allThree: counts[ALL_THREE],
  };
}
