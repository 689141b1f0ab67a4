import { groupBy, sum } from '../../base/collections.js';
import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import { normalTail } from '../statistics/tails.js';
import { partialConjunction } from './partialConjunction.js';
import { type Effect, type PooledEffect, randomEffects } from './randomEffects.js';
import { stouffer } from './stouffer.js';

/** What one contrast found for a term or a gene. */
export interface Finding {
  /** Equal for contrasts that are not independent of each other. */
  study: number;
  /** Positive for an enriched term, or a gene that rises. */
  z: number;
  /** One-sided, for that direction. By default that of `z`. */
  log10P?: number;
  effect: Effect | null;
}

export interface Significance {
  log10P: number;
  /** q itself, not its logarithm. */
  adjusted: number;
}

export interface Combination {
  /** Null unless two contrasts tested it. */
  combined: (Significance & { z: number }) | null;
  /** Null unless two independent studies tested it. */
  replication: (Significance & { up: boolean }) | null;
  pooled: PooledEffect | null;
  /** The combined p without the study that does most for it; null unless two independent studies tested it. */
  leaveOneOut: { study: number; log10P: number } | null;
}

function eitherWay(log10P: number): number {
  return Math.min(0, log10P + Math.log10(2));
}

/** A study's one finding, which is valid however strongly its contrasts are correlated. */
interface StudyEvidence {
  study: number;
  z: number;
  /** One-sided log10 p in each direction. */
  up: number;
  down: number;
  effect: Effect | null;
}

/** The mean z, whose variance is at most 1; Bonferroni's bounds; and the mean effect, as uncertain as at a correlation of 1. */
function join(contrasts: StudyEvidence[]): StudyEvidence {
  const mean = (values: number[]): number => sum(values) / values.length;
  const bound = (direction: 'up' | 'down'): number =>
    Math.min(...contrasts.map((one) => one[direction])) + Math.log10(contrasts.length);
  const effects = contrasts.flatMap(({ effect }) => effect ?? []);
  const estimate = mean(effects.map((effect) => effect.estimate));
  const variance = mean(effects.map((effect) => Math.sqrt(effect.variance))) ** 2;
  return {
    study: contrasts[0].study,
    z: mean(contrasts.map(({ z }) => z)),
    up: bound('up'),
    down: bound('down'),
    effect: effects.length > 0 ? { estimate, variance } : null,
  };
}

function byStudy(findings: readonly Finding[], twoSided: boolean): StudyEvidence[] {
  const contrasts = findings.map(({ study, z, log10P = normalTail(z), effect }) => ({
    study,
    z,
    up: log10P,
    down: twoSided ? normalTail(-z) : 0,
    effect,
  }));
  const areIndependent = findings.every(({ study }, index) => index === 0 || study > findings[index - 1].study);
  return areIndependent ? contrasts : [...groupBy(contrasts, ({ study }) => study).values()].map(join);
}

function combine(findings: readonly Finding[], twoSided: boolean): Combination {
  const studies = byStudy(findings, twoSided);
  const scores = studies.map((study) => study.z);
  const z = stouffer(scores);
  const tail = (score: number): number =>
    twoSided ? eitherWay(normalTail(z < 0 ? -score : score)) : normalTail(score);
  const up = partialConjunction(studies.map((study) => study.up));
  const down = twoSided ? partialConjunction(studies.map((study) => study.down)) : null;
  const strongest = scores.indexOf(twoSided && z < 0 ? Math.min(...scores) : Math.max(...scores));
  return {
    combined: findings.length < 2 ? null : { z, log10P: tail(z), adjusted: 1 },
    replication:
      up === null
        ? null
        : { up: up <= (down ?? 0), log10P: down === null ? up : eitherWay(Math.min(up, down)), adjusted: 1 },
    pooled: randomEffects(studies.map(({ effect }) => effect).filter((effect) => effect !== null)),
    leaveOneOut:
      studies.length < 2
        ? null
        : { study: studies[strongest].study, log10P: tail(stouffer(scores.toSpliced(strongest, 1))) },
  };
}

/**
 * For each of a family, the study on which it rests: without that one, its combined p would no longer pass the bar that
 * the correction set for the family. Null if it rests on none, or is not significant.
 */
export function findSoleSupports(family: readonly Combination[], threshold: number): (number | null)[] {
  const isSignificant = ({ combined }: Combination): boolean => (combined?.adjusted ?? 1) < threshold;
  const bar = Math.log10(
    (threshold * family.filter(isSignificant).length) / family.filter(({ combined }) => combined).length,
  );
  return family.map((line) =>
    isSignificant(line) && line.leaveOneOut && line.leaveOneOut.log10P > bar ? line.leaveOneOut.study : null,
  );
}

/**
 * Combines the findings for each of a family of terms or genes, and adjusts over the family. Two-sided, replication
 * is tested for each direction and the smaller p doubled (Owen 2009), so opposite changes never support each other.
 */
export function combineFindings(
  family: Iterable<readonly Finding[]>,
  { twoSided }: { twoSided: boolean },
): Combination[] {
  const combinations = Array.from(family, (findings) => combine(findings, twoSided));
  for (const test of ['combined', 'replication'] as const) {
    const tested = combinations.map((combination) => combination[test]).filter((significance) => significance !== null);
    const log10Q = benjaminiHochberg(tested.map(({ log10P }) => log10P));
    tested.forEach((significance, index) => (significance.adjusted = 10 ** log10Q[index]));
  }
  return combinations;
}
