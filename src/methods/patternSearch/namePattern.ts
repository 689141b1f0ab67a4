import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { normalTail } from '../statistics/tails.js';
import { type Background, RESOLUTION } from './Background.js';
import type { ProfileFit } from './fitProfile.js';

export type Pattern = 'CONSTANT' | 'SHIFTING' | 'SCALING' | 'SHIFT_AND_SCALE' | 'ORDER_PRESERVING';

/** A simpler model fits if its residual variance is at most this many times that of shift-and-scale. */
const TOLERANCE = 1.3;
/** Order is the pattern if it is broken less than this share of the times that the residuals would break it. */
const ORDER_BREAKS = 0.5;

/**
 * The simplest model that fits (Madeira and Oliveira 2004; Aguilar-Ruiz 2005), and the genes that mirror the rest.
 * CONSTANT is one value for each gene, or one for each condition.
 */
export function namePattern(
  background: Background,
  fit: ProfileFit,
  inverted: boolean,
): { pattern: Pattern; invertedGenes: number[] } {
  const { genes, conditions, levels, slopes, residualSquares } = fit;
  const height = genes.length;
  const width = conditions.length;
  const residual = sum(residualSquares);
  const variance = residual / ((height - 1) * (width - 2));
  const negligible = sum(genes.map((gene) => (RESOLUTION * background.deviations[gene]) ** 2)) / height;
  const fits = (addedSquares: number, freedom: number): boolean =>
    (residual + addedSquares) / freedom <= TOLERANCE * variance + negligible;

  if (fits(dot(slopes, slopes), height * (width - 1))) return { pattern: 'CONSTANT', invertedGenes: [] };
  const invertedGenes = inverted ? genes.filter((_, member) => slopes[member] < 0) : [];
  const named = (pattern: Pattern): ReturnType<typeof namePattern> => ({ pattern, invertedGenes });
  if (variance > negligible && keepsOrder(background, fit)) return named('ORDER_PRESERVING');
  if (fits(spread(slopes) + width * spread(levels), (height - 1) * width)) return named('CONSTANT');
  if (fits(spread(slopes.map(Math.abs)), (height - 1) * (width - 1))) return named('SHIFTING');
  // Scaling makes levels proportional to slopes; what it leaves is the lesser eigenvalue of their cross-products.
  const [a, b, c] = [width * dot(levels, levels), Math.sqrt(width) * dot(levels, slopes), dot(slopes, slopes)];
  if (fits((a + c) / 2 - Math.hypot((a - c) / 2, b), (height - 1) * (width - 1))) return named('SCALING');
  return named('SHIFT_AND_SCALE');
}

/** Whether neighbours in the profile's order swap much less often than if the residuals were independent noise. */
function keepsOrder(
  { matrix }: Background,
  { genes, conditions, profile, slopes, residualSquares }: ProfileFit,
): boolean {
  const order = ascendingOrder(profile);
  let breaks = 0;
  let expected = 0;
  genes.forEach((gene, member) => {
    const row = gene * matrix.columns;
    const stepNoise = Math.sqrt((2 * residualSquares[member]) / (conditions.length - 2));
    if (stepNoise === 0) return;
    for (let step = 1; step < order.length; step++) {
      const [from, to] = [order[step - 1], order[step]];
      const rise = matrix.values[row + conditions[to]] - matrix.values[row + conditions[from]];
      if (rise * slopes[member] <= 0) breaks++;
      expected += 10 ** normalTail((Math.abs(slopes[member]) * (profile[to] - profile[from])) / stepNoise);
    }
  });
  // Less twice its Poisson deviation, so that a few lucky genes do not decide.
  return breaks < Math.min(ORDER_BREAKS * expected, expected - 2 * Math.sqrt(expected));
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function dot(first: Float64Array, second: Float64Array): number {
  return sum(first.map((value, index) => value * second[index]));
}

/** The sum of squares about the mean. */
function spread(values: Float64Array): number {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2));
}
