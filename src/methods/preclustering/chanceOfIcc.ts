import { createEmpiricalTail } from '../statistics/empiricalTail.js';

export interface SubclassTightness {
  /** The genes of the class that it was split from. */
  classSize: number;
  size: number;
  icc: number;
}

const WANTED_RANDOM_CLASSES = 5000;

/** Work that is spent even if the real classes took less: five to ten seconds at 14 to 23 dimensions. */
const CHEAP_WORK = 1_000_000;

const NEIGHBOURS = 30;

/** Keeps scores finite where ICC is ±1, or the same in all random subclasses. */
const LARGEST_ICC = 1 - 1e-9;
const LEAST_DEVIATION = 1e-6;

/**
 * The sizes of the random classes to cluster: those of the real classes, repeated while that is cheap. All are repeated
 * alike, so that by chance a real subclass is like any other of the pool; extra small ones would thin its upper tail.
 */
export function planRandomClasses(
  classSizes: readonly number[],
  { minGenes, maxClusters }: { minGenes: number; maxClusters: number },
): number[] {
  const work = classSizes.reduce((sum, size) => {
    // A mixture is fitted with each number of components, at a cost of genes × components.
    const components = Math.max(1, Math.min(maxClusters, Math.floor(size / minGenes)));
    return sum + (size * components * (components + 1)) / 2;
  }, 0);
  const copies = Math.min(Math.ceil(WANTED_RANDOM_CLASSES / classSizes.length), Math.floor(CHEAP_WORK / work));
  return classSizes
    .toSorted((first, second) => second - first)
    .flatMap((size) => new Array<number>(Math.max(1, copies)).fill(size));
}

/**
 * The empirical log10 p of each observed subclass. A score is Fisher's z of the ICC, standardised by the 30 random
 * subclasses nearest in log class size and log size. Scores compare across sizes, so each is ranked in the whole pool:
 * the subclasses of one size alone are too few to show a tail. With fewer than three random subclasses, p is 1.
 */
export function chanceOfIcc(observed: readonly SubclassTightness[], random: readonly SubclassTightness[]): number[] {
  if (random.length < 3) return observed.map(() => 0);
  const neighboursOf = createNeighbourSearch(random);
  const values = random.map(({ icc }) => fisherZ(icc));
  const score = (subclass: SubclassTightness, self: number | null): number =>
    standardize(
      fisherZ(subclass.icc),
      neighboursOf(subclass)
        .filter((index) => index !== self)
        .map((index) => values[index]),
    );

  // An observed subclass has no part in its own yardstick, so neither has a random one.
  const log10P = createEmpiricalTail(Float64Array.from(random, (subclass, index) => score(subclass, index)));
  return observed.map((subclass) => log10P(score(subclass, null)));
}

/** The search gives indexes into `random`, with all that tie for the last place. */
function createNeighbourSearch(random: readonly SubclassTightness[]): (subclass: SubclassTightness) => number[] {
  const logClassSizes = Float64Array.from(random, ({ classSize }) => Math.log(classSize));
  const logSizes = Float64Array.from(random, ({ size }) => Math.log(size));
  const distances = new Float64Array(random.length);
  const nearest = new Float64Array(Math.min(NEIGHBOURS, random.length));
  const known = new Map<string, number[]>();

  function search(x: number, y: number): number[] {
    const last = nearest.fill(Infinity).length - 1;
    for (let index = 0; index < distances.length; index++) {
      const distance = (distances[index] = (logClassSizes[index] - x) ** 2 + (logSizes[index] - y) ** 2);
      if (distance >= nearest[last]) continue;
      let place = last;
      for (; place > 0 && nearest[place - 1] > distance; place--) nearest[place] = nearest[place - 1];
      nearest[place] = distance;
    }
    const neighbours = [];
    for (let index = 0; index < distances.length; index++)
      if (distances[index] <= nearest[last]) neighbours.push(index);
    return neighbours;
  }

  return ({ classSize, size }) => {
    const key = `${classSize}/${size}`;
    if (!known.has(key)) known.set(key, search(Math.log(classSize), Math.log(size)));
    return known.get(key)!;
  };
}

function fisherZ(icc: number): number {
  return Math.atanh(Math.max(-LARGEST_ICC, Math.min(LARGEST_ICC, icc)));
}

function standardize(value: number, others: number[]): number {
  // Differences from the value itself make the score exactly 0 when all are equal.
  const lead = others.reduce((sum, other) => sum + (value - other), 0) / others.length;
  const variance = others.reduce((sum, other) => sum + (value - other - lead) ** 2, 0) / (others.length - 1);
  return lead / Math.max(Math.sqrt(variance), LEAST_DEVIATION);
}
