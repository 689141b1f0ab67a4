export interface Effect {
  estimate: number;
  variance: number;
}

export interface PooledEffect {
  estimate: number;
  standardError: number;
  /** The variance of the true effects between studies. */
  tauSquared: number;
  /** Cochran's statistic, with one degree of freedom fewer than there are studies. */
  q: number;
  studyCount: number;
}

/** Each study weighs the inverse of its variance plus `tauSquared`. */
function weigh(effects: readonly Effect[], tauSquared: number): { mean: number; total: number; squares: number } {
  let weighted = 0;
  let total = 0;
  let squares = 0;
  for (const { estimate, variance } of effects) {
    const weight = 1 / (variance + tauSquared);
    weighted += weight * estimate;
    total += weight;
    squares += weight * weight;
  }
  return { mean: weighted / total, total, squares };
}

/** The random-effects mean of DerSimonian and Laird (1986) over independent studies; null for fewer than two. */
export function randomEffects(effects: readonly Effect[]): PooledEffect | null {
  const studyCount = effects.length;
  if (studyCount < 2) return null;
  const fixed = weigh(effects, 0);
  let q = 0;
  for (const { estimate, variance } of effects) q += (estimate - fixed.mean) ** 2 / variance;
  const tauSquared = q > studyCount - 1 ? (q - (studyCount - 1)) / (fixed.total - fixed.squares / fixed.total) : 0;
  const { mean, total } = weigh(effects, tauSquared);
  return { estimate: mean, standardError: 1 / Math.sqrt(total), tauSquared, q, studyCount };
}
