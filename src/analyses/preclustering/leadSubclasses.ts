// Which subclasses and classes a result leads with.
import { indexes, pick } from '../../base/collections.js';
import { foldSubclasses, type FoldableSubclass } from '../../methods/preclustering/foldSubclasses.js';
import { hiddenOpposites } from '../../methods/preclustering/hiddenOpposites.js';
import type { ClassSplit } from '../../methods/preclustering/splitClass.js';

const SIGNIFICANT = 0.05;

export interface JudgedSubclass extends FoldableSubclass {
  classPosition: number;
  mahalanobis: number | null;
  chanceLog10P: number | null;
  chanceAdjusted: number | null;
}

export const isBeyondChance = ({ chanceAdjusted }: JudgedSubclass): boolean => (chanceAdjusted ?? 1) < SIGNIFICANT;

/** Distance alone would lead with a few genes that pass by a hair, and p alone with large sets that hardly move. */
const strengthOf = ({ mahalanobis, chanceLog10P }: JudgedSubclass): number => (mahalanobis ?? 1) * -chanceLog10P!;

/** The distinct subclasses beyond chance by position, the strongest first, and the one that each of the others repeats. */
export function leadSubclasses(subclasses: readonly JudgedSubclass[]): {
  leaders: number[];
  repeated: Map<number, number>;
} {
  const ranked = indexes(subclasses.length)
    .filter((position) => isBeyondChance(subclasses[position]))
    .sort((first, second) => strengthOf(subclasses[second]) - strengthOf(subclasses[first]));
  const folded = foldSubclasses(pick(subclasses, ranked));
  return {
    leaders: ranked.filter((_, place) => folded[place] === null),
    repeated: new Map(folded.flatMap((leader, place) => (leader === null ? [] : [[ranked[place], ranked[leader]]]))),
  };
}

/** For each class whose flat mean hid opposite subclasses, the positions of its clearest two. The clearest class first. */
export function opposedSubclasses(classes: readonly ClassSplit[], subclasses: readonly JudgedSubclass[]): number[][] {
  const sure = (pair: number[]): number => pick(subclasses, pair).filter(isBeyondChance).length;
  const log10P = ([first, second]: number[]): number =>
    (subclasses[first].chanceLog10P ?? 0) + (subclasses[second].chanceLog10P ?? 0);
  const clearerFirst = (first: number[], second: number[]): number =>
    sure(second) - sure(first) || log10P(first) - log10P(second);
  let next = 0;
  return classes
    .flatMap((split) => {
      const pairs = hiddenOpposites(split).map((pair) => pair.map((index) => next + index));
      next += split.subclasses.length;
      return pairs.sort(clearerFirst).slice(0, 1);
    })
    .sort(clearerFirst);
}
