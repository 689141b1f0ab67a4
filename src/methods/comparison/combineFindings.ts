import { groupBy } from '../../base/collections.js';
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
  /** One-sided, for that direction. */
  log10P: number;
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
}

function eitherWay(log10P: number): number {
  return Math.min(0, log10P + Math.log10(2));
}

function combine(findings: readonly Finding[], twoSided: boolean): Combination {
  const studies = [...groupBy(findings, ({ study }) => study).values()];
  const byStudy = <Value>(valueOf: (finding: Finding) => Value | null): Value[][] =>
    studies.map((ofStudy) => ofStudy.map(valueOf).filter((value) => value !== null)).filter(({ length }) => length > 0);
  const z = stouffer(byStudy((finding) => finding.z));
  const up = partialConjunction(byStudy((finding) => finding.log10P));
  const down = twoSided ? partialConjunction(byStudy((finding) => normalTail(-finding.z))) : null;
  const log10P = twoSided ? eitherWay(normalTail(Math.abs(z))) : normalTail(z);
  return {
    combined: findings.length < 2 ? null : { z, log10P, adjusted: 1 },
    replication:
      up === null
        ? null
        : { up: up <= (down ?? 0), log10P: down === null ? up : eitherWay(Math.min(up, down)), adjusted: 1 },
    pooled: randomEffects(byStudy((finding) => finding.effect)),
  };
}

/**
 * Combines the findings for each of a family of terms or genes, and adjusts over the family. Two-sided, replication
 * is tested for each direction and the smaller p doubled (Owen 2009), so opposite changes never support each other.
 */
export function combineFindings(
  family: readonly (readonly Finding[])[],
  { twoSided }: { twoSided: boolean },
): Combination[] {
  const combinations = family.map((findings) => combine(findings, twoSided));
  for (const test of ['combined', 'replication'] as const) {
    const tested = combinations.flatMap((combination): Significance | [] => combination[test] ?? []);
    const log10Q = benjaminiHochberg(tested.map(({ log10P }) => log10P));
    tested.forEach((significance, index) => (significance.adjusted = 10 ** log10Q[index]));
  }
  return combinations;
}
