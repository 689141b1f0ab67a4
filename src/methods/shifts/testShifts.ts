import { signedScore } from '../comparison/normalScore.js';
import { sumOfRows } from '../DenseMatrix.js';
import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import { moments } from '../statistics/moments.js';
import { fTail, twoSidedTail } from '../statistics/tails.js';
import type { StandardizedGenes } from './standardizeGenes.js';

/** What the shifts of sets are tested on, by gene. */
export interface ShiftedGenes {
  /** The normal score of each gene's test, with its sign. */
  scores: Float64Array;
  changes: Float64Array;
  /** Null for scores made elsewhere, which have no samples. */
  standardized: StandardizedGenes | null;
}

/** Each test is given as a normal score, whose sign is its direction. */
export interface Shift {
  shiftSize: number;
  selfContainedZ: number | null;
  selfContainedAdjusted: number | null;
  competitiveZ: number;
  competitiveAdjusted: number | null;
  /** Null without the self-contained test. */
  shifted: boolean | null;
}

const scoreOfT = (t: number, df: number): number => (Number.isFinite(t) ? signedScore(fTail(t * t, 1, df), t) : 0);

function meanOf(values: Float64Array, genes: Int32Array): number {
  let total = 0;
  for (let member = 0; member < genes.length; member++) total += values[genes[member]];
  return total / genes.length;
}

/** The t-test of a set's mean gene, whose noise is as large as the genes' correlation makes it (Wu et al. 2010). */
function createSelfContainedTest(standardized: StandardizedGenes): (genes: Int32Array) => number {
  const { columns, df } = standardized;
  const sums = new Float64Array(columns);
  return (genes) => {
    sumOfRows(standardized, genes, sums);
    let squares = 0;
    for (let column = 1; column < columns; column++) squares += sums[column] * sums[column];
    return scoreOfT(sums[0] / Math.sqrt(squares / df), df);
  };
}

/** The two-sample t-test of a set's scores against the rest of the universe's (Wu and Smyth 2012, without correlation). */
function createCompetitiveTest(scores: Float64Array, universe: Int32Array): (genes: Int32Array) => number {
  const { count, mean, variance } = moments(scores, [...universe]);
  return (genes) => {
    const others = count - genes.length;
    if (others === 0 || count < 3) return 0;
    const difference = ((meanOf(scores, genes) - mean) * count) / others;
    const weight = (genes.length * others) / count;
    const pooled = ((count - 1) * variance - weight * difference ** 2) / (count - 2);
    return scoreOfT(difference * Math.sqrt(weight / pooled), count - 2);
  };
}

/** Tests one family of sets. A shift is significant if both tests are below the threshold and point the same way. */
export function testShifts(
  sets: readonly Int32Array[],
  { scores, changes, standardized }: ShiftedGenes,
  { universe, threshold, isCorrected }: { universe: Int32Array; threshold: number; isCorrected: boolean },
): Shift[] {
  const competitive = sets.map(createCompetitiveTest(scores, universe));
  const selfContained = standardized && sets.map(createSelfContainedTest(standardized));
  const levelsOf = (z: number[]): Float64Array =>
    (isCorrected ? benjaminiHochberg(z.map(twoSidedTail)) : Float64Array.from(z, twoSidedTail)).map(
      (log10) => 10 ** log10,
    );
  const [competitiveLevels, selfContainedLevels] = [levelsOf(competitive), selfContained && levelsOf(selfContained)];
  return sets.map((genes, set) => ({
    shiftSize: meanOf(changes, genes),
    selfContainedZ: selfContained?.[set] ?? null,
    selfContainedAdjusted: (isCorrected ? selfContainedLevels?.[set] : null) ?? null,
    competitiveZ: competitive[set],
    competitiveAdjusted: isCorrected ? competitiveLevels[set] : null,
    shifted:
      selfContained &&
      Math.max(competitiveLevels[set], selfContainedLevels![set]) < threshold &&
      competitive[set] * selfContained[set] > 0,
  }));
}

/** That of the genes themselves where it is known, else that against the other genes. */
export function rises({
  selfContainedZ,
  competitiveZ,
}: Pick<Shift, 'selfContainedZ'> & { competitiveZ: number | null }): boolean {
  return (selfContainedZ ?? competitiveZ!) > 0;
}
