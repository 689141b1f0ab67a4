import { type Bicluster, isSameBicluster } from '../biclustering/Bicluster.js';
import { type Candidate, type ClimbRules, discount, volumeOf } from './climbOnce.js';
import { liesIn } from './liesIn.js';
import { CLIMB_ONCE, type Search } from './searchKernels.js';

/** A core maximises evidence / volume^this, so each member must be worth this share of the average member. */
const CORE_STRICTNESS = 0.8;
/** A pattern whose evidence per cell falls below this share of its core's has no edge: it fades into other genes. */
const EDGE_DENSITY = 0.6;
const SCREENINGS = 3;

interface RefinementOptions {
  readonly inverted: boolean;
  /** The widest that the core may be. */
  readonly mostConditions: number;
  readonly known: readonly Candidate[];
}

/** Evidence, discounted for volume so that a tight bicluster beats a large, loose one. */
function scoreOf(candidate: Candidate): number {
  return discount(candidate.evidence, volumeOf(candidate), CORE_STRICTNESS);
}

/**
 * Climbs from a seed to the core of its pattern, then to everything that has evidence for it. Co-expression in real
 * data mostly fades by degrees into thousands of genes; there the core is the answer.
 */
export async function refineSeed(
  search: Search,
  seed: Bicluster,
  options: RefinementOptions,
): Promise<Candidate | null> {
  const start = { ...seed, evidence: 0 };
  const core = await climb(search, start, { ...options, strictness: CORE_STRICTNESS, leastDensity: -Infinity });
  if (!core || core.evidence <= 0) return null;
  const whole = await climb(search, core, {
    ...options,
    mostConditions: search.background.matrix.columns,
    strictness: 0,
    leastDensity: (EDGE_DENSITY * core.evidence) / volumeOf(core),
  });
  return whole && whole.evidence >= core.evidence && liesIn(core, whole) ? whole : core;
}

/** Goes on until the bicluster settles. It gives up on heading into a better, known one. */
async function climb(
  { background, threads }: Search,
  start: Candidate,
  { known, ...rules }: ClimbRules & RefinementOptions,
): Promise<Candidate | null> {
  let current = start;
  for (let screening = 0; screening < SCREENINGS; screening++) {
    const next = await threads.run(CLIMB_ONCE, { background, start: current, rules });
    if (!next || next.evidence <= 0 || isSameBicluster(next, current)) return next;
    if (known.some((other) => scoreOf(other) > scoreOf(next) && liesIn(next, other))) return null;
    current = next;
  }
  return current;
}
