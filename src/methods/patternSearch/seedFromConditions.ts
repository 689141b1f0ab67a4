import { type Bicluster, MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { type Background, UNUSABLE } from './Background.js';
import { SlotTally } from './SlotTally.js';

const MOST_CONDITIONS = 10;
const FEWEST_GENES = 7;
/** A gene stays level while its grades are within this share of all grades from their mean. */
const LEVEL_REACH = 0.16;

type Likeness = 'sameOrder' | 'sameOrMirroredOrder' | 'level';

export interface Seed extends Bicluster {
  /** How far the genes that stayed outnumbered chance, as a log likelihood ratio. */
  readonly promise: number;
}

/** The seeds of each of these pairs: by order, and by level. */
export function seedFromPairs(input: {
  background: Background;
  pairs: [number, number][];
  inverted: boolean;
}): Record<'byOrder' | 'byLevel', Seed | null>[] {
  const { background, pairs, inverted } = input;
  const tally = new SlotTally(background);
  return pairs.map((pair) => ({
    byOrder: seedFromConditions(background, tally, { pair, likeness: inverted ? 'sameOrMirroredOrder' : 'sameOrder' }),
    byLevel: seedFromConditions(background, tally, { pair, likeness: 'level' }),
  }));
}

/**
 * Starts with the genes that are alike on two conditions, and keeps adding the condition on which most of them,
 * against expectation, stay alike: it takes the same slot in their order (as in Ben-Dor et al. 2002), or lies at
 * their level. Ranks alone are used, so no noise level is needed.
 */
function seedFromConditions(
  background: Background,
  tally: SlotTally,
  { pair, likeness }: { pair: readonly [number, number]; likeness: Likeness },
): Seed | null {
  const { grades, gradeStride, gradeCount, matrix } = background;
  const reach = Math.ceil(LEVEL_REACH * gradeCount);
  const conditions = [...pair];
  tally.start((gene) => {
    const first = grades[gene * gradeStride + pair[0]];
    const second = grades[gene * gradeStride + pair[1]];
    if (first === UNUSABLE || second === UNUSABLE) return false;
    if (likeness === 'level') return Math.abs(second - first) <= reach;
    return likeness === 'sameOrder' ? second > first : second !== first;
  });
  let promise = 0;
  while (conditions.length < Math.min(MOST_CONDITIONS, matrix.columns)) {
    if (likeness === 'level') tally.cutAroundLevel(conditions, reach);
    else tally.cutAtGrades(conditions);
    const best = findExcess(tally.counts(), conditions);
    if (!best) break;
    tally.keep(best.slot, best.condition);
    conditions.splice(best.slot, 0, best.condition);
    promise += best.excess;
  }
  if (conditions.length < MINIMUM_SIDE) return null;
  return { genes: tally.genes, conditions: conditions.sort((first, second) => first - second), promise };
}

/** The condition and slot whose count most exceeds the slot's mean over conditions, by Poisson's likelihood ratio. */
function findExcess(
  countsBySlot: readonly Int32Array[],
  taken: readonly number[],
): { condition: number; slot: number; excess: number } | null {
  let best = null;
  for (const [slot, counts] of countsBySlot.entries()) {
    for (const condition of taken) counts[condition] = 0;
    let sum = 0;
    let fullest = 0;
    for (let condition = 0; condition < counts.length; condition++) {
      sum += counts[condition];
      if (counts[condition] > counts[fullest]) fullest = condition;
    }
    const count = counts[fullest];
    if (count < FEWEST_GENES) continue;
    const expected = sum / (counts.length - taken.length);
    const excess = count * Math.log(count / expected) - count + expected;
    if (!best || excess > best.excess) best = { condition: fullest, slot, excess };
  }
  return best;
}
