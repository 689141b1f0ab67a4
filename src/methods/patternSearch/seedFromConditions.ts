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
  return pairs.map((pair) => ({
    byOrder: seedFromConditions(background, { pair, likeness: inverted ? 'sameOrMirroredOrder' : 'sameOrder' }),
    byLevel: seedFromConditions(background, { pair, likeness: 'level' }),
  }));
}

/**
 * Starts with the genes that are alike on two conditions, and keeps adding the condition on which most of them,
 * against expectation, stay alike: it takes the same slot in their order (as in Ben-Dor et al. 2002), or lies at
 * their level. Ranks alone are used, so no noise level is needed.
 */
function seedFromConditions(
  background: Background,
  { pair, likeness }: { pair: readonly [number, number]; likeness: Likeness },
): Seed | null {
  const { grades, gradeStride } = background;
  const { columns } = background.matrix;
  const isLevel = likeness === 'level';
  const cutSlots = isLevel ? cutAroundLevel : cutAtGrades;
  const conditions = [...pair];
  const cuts = new Int32Array(MOST_CONDITIONS + 1);
  let genes = genesAlike(background, pair, likeness);
  let promise = 0;
  while (conditions.length < Math.min(MOST_CONDITIONS, columns)) {
    const slots = isLevel ? 1 : conditions.length + 1;
    const tally = new SlotTally(background, slots);
    for (const gene of genes) {
      cutSlots(background, gene, conditions, cuts);
      tally.add(gene, cuts);
    }
    const best = findExcess(tally.counts(), conditions);
    if (!best) break;
    genes = genes.filter((gene) => {
      cutSlots(background, gene, conditions, cuts);
      const grade = grades[gene * gradeStride + best.condition];
      return grade >= cuts[best.slot] !== grade >= cuts[best.slot + 1];
    });
    conditions.splice(best.slot, 0, best.condition);
    promise += best.excess;
  }
  if (conditions.length < MINIMUM_SIDE) return null;
  return { genes, conditions: conditions.sort((first, second) => first - second), promise };
}

function genesAlike(background: Background, pair: readonly [number, number], likeness: Likeness): number[] {
  const { grades, gradeStride, gradeCount } = background;
  const isAlike = (gene: number): boolean => {
    const first = grades[gene * gradeStride + pair[0]];
    const second = grades[gene * gradeStride + pair[1]];
    if (first === UNUSABLE || second === UNUSABLE) return false;
    if (likeness === 'level') return Math.abs(second - first) <= Math.ceil(LEVEL_REACH * gradeCount);
    return likeness === 'sameOrder' ? second > first : second !== first;
  };
  const alike: number[] = [];
  for (const gene of background.genes) if (isAlike(gene)) alike.push(gene);
  return alike;
}

/** One slot, about the gene's mean grade. */
function cutAroundLevel(background: Background, gene: number, conditions: readonly number[], cuts: Int32Array): void {
  const { grades, gradeStride, gradeCount } = background;
  let sum = 0;
  for (let at = 0; at < conditions.length; at++) sum += grades[gene * gradeStride + conditions[at]];
  const mean = Math.round(sum / conditions.length);
  const reach = Math.ceil(LEVEL_REACH * gradeCount);
  cuts[0] = Math.max(0, mean - reach);
  cuts[1] = Math.min(gradeCount, mean + reach + 1);
}

/** A slot before, between and after the conditions, along which the gene's grades rise or fall. */
function cutAtGrades(background: Background, gene: number, conditions: readonly number[], cuts: Int32Array): void {
  const { grades, gradeStride, gradeCount } = background;
  const width = conditions.length;
  for (let at = 0; at < width; at++) cuts[at + 1] = grades[gene * gradeStride + conditions[at]];
  const rises = cuts[1] < cuts[width];
  cuts[0] = rises ? 0 : gradeCount;
  cuts[width + 1] = rises ? gradeCount : 0;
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
