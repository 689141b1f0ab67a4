import { evenlySpaced, sum } from '../../base/collections.js';
import { MINIMUM_SIDE } from '../biclustering/Bicluster.js';
import { gather } from '../statistics/moments.js';
import type { Background } from './Background.js';
import type { Candidate } from './climbOnce.js';
import { type SignedBicluster, withSigns } from './correlateWithMembers.js';
import { correlateGenes } from './scanGenes.js';

/** Profiles that are correlated beyond this tell the same story. */
const SAME_PROFILE = 0.9;
/** A normal score that chance exceeds, either way, once in 1,000 times. */
const BEYOND_CHANCE = 3.3;
const FOLLOWED_CONDITIONS = 64;

/** A candidate, with what it takes to compare it with others. */
export interface Programme extends Candidate, SignedBicluster {
  /** At each of the matrix's conditions, the sum of the genes' standardised values times their signs. */
  readonly activity: Float64Array;
  /** The genes' mean correlation with the activity, at its own conditions. */
  readonly cohesion: number;
  /** What candidates are ranked by. */
  readonly merit: number;
}

/** `followers` are the members and all other genes that have the same profile. */
export function describeProgramme(input: {
  background: Background;
  candidate: Candidate;
  inverted: boolean;
}): Programme & { followers: number[] } {
  const { background, candidate, inverted } = input;
  const { genes, evidence } = candidate;
  const signed = withSigns(background, candidate, inverted);
  const activity = new Float64Array(background.matrix.columns).map((_, at) => activityAt(background, signed, at));
  const conditions = evenlySpaced(candidate.conditions, FOLLOWED_CONDITIONS);
  const correlations = correlateGenes(background, conditions, gather(activity, conditions), inverted);
  const least = leastSameProfile(conditions.length);
  const followers = [...genes];
  for (let gene = 0; gene < correlations.length; gene++) if (correlations[gene] > least) followers.push(gene);
  const cohesion = sum(genes.map((gene) => correlations[gene] || 0)) / genes.length;
  return {
    ...signed,
    evidence,
    activity,
    cohesion,
    followers,
    merit: evidence * cohesion ** 2 * interestOf(background, signed),
  };
}

/**
 * By evidence alone the first biclusters of an array study are its technical drifts: thousands of genes that hardly move,
 * half of them up and half down. So size is discounted, and genes count for more if they vary much and move one way.
 * A handful of rows counts for less, since it is often the probes of one gene.
 */
function interestOf({ deviations }: Background, { genes, conditions, signs }: SignedBicluster): number {
  const deviation = sum(genes.map((gene) => deviations[gene])) / genes.length;
  const majority = (1 + Math.abs(sum(signs)) / genes.length) / 2;
  const beyondFew = 1 - (MINIMUM_SIDE - 1) / genes.length;
  return (deviation ** 1.5 * majority ** 2 * beyondFew) / (genes.length ** 0.5 * conditions.length ** 0.25);
}

/** The correlation beyond which two profiles are the same. Over few conditions chance raises it (Fisher's z). */
export function leastSameProfile(conditions: number): number {
  return Math.max(SAME_PROFILE, Math.tanh(BEYOND_CHANCE / Math.sqrt(conditions - 3)));
}

/** A missing value counts as its gene's mean. */
export function activityAt(
  { standardized, geneStride }: Background,
  { genes, signs }: { genes: readonly number[]; signs: ArrayLike<number> },
  condition: number,
): number {
  let total = 0;
  for (let member = 0; member < genes.length; member++) {
    total += signs[member] * standardized[condition * geneStride + genes[member]] || 0;
  }
  return total;
}
