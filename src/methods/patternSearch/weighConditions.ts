import gammaln from '@stdlib/math-base-special-gammaln';
import { type Background, RESOLUTION } from './Background.js';
import type { ProfileFit } from './fitProfile.js';
import { NOISE_FREEDOM } from './weighGenes.js';

const LOG_T_PEAK =
  gammaln((NOISE_FREEDOM + 1) / 2) - gammaln(NOISE_FREEDOM / 2) - Math.log(NOISE_FREEDOM * Math.PI) / 2;

/** Logarithms are slow, so one is taken of the product of this many genes' factors. */
const GENES_PER_LOGARITHM = 8;

/**
 * The evidence of each of the matrix's conditions: the log ratio of the likelihood of the members' values there, as
 * predicted from the bicluster's other conditions, to their likelihood in the background. A member that is missing
 * there would have to leave, so it costs the condition `geneWorth`. Where the members share one strict order, taking
 * the same place in it in all of them is evidence too, and the greater counts.
 */
export function weighConditions(background: Background, fit: ProfileFit, geneWorth: number): Float64Array {
  const { matrix, surprises, deviations } = background;
  const { values, columns } = matrix;
  const { genes, conditions, levels, slopes, residualSquares, noiseVariance } = fit;
  const profile = extendProfile(background, fit);

  // A prediction's error grows with the condition's leverage, and a fitted condition's residual shrinks with it.
  const residualScales = profile.map((value) => 1 + 1 / conditions.length + value * value);
  const errorScales = residualScales.slice();
  conditions.forEach((condition, at) => {
    profile[condition] = fit.profile[at];
    residualScales[condition] = Math.max(1e-6, 1 - 1 / conditions.length - fit.profile[at] ** 2);
    errorScales[condition] = 1 / residualScales[condition];
  });
  const precisions = residualScales.map((scale) => 1 / scale);

  const evidence = new Float64Array(columns);
  const products = new Float64Array(columns).fill(1);
  for (let member = 0; member < genes.length; member++) {
    const row = genes[member] * columns;
    const deviation = deviations[genes[member]];
    const variance = Math.max(
      (NOISE_FREEDOM * noiseVariance + residualSquares[member]) / (NOISE_FREEDOM + conditions.length - 2),
      (RESOLUTION * deviation) ** 2,
    );
    const peak = LOG_T_PEAK + Math.log(deviation / Math.sqrt(variance));
    const precision = 1 / (NOISE_FREEDOM * variance);
    const level = levels[member];
    const slope = slopes[member];
    for (let condition = 0; condition < columns; condition++) {
      const residual = values[row + condition] - level - slope * profile[condition];
      if (Number.isNaN(residual)) {
        evidence[condition] -= geneWorth;
      } else {
        evidence[condition] += peak + surprises[row + condition];
        products[condition] *= 1 + residual * residual * precision * precisions[condition];
      }
    }
    if ((member + 1) % GENES_PER_LOGARITHM === 0 || member === genes.length - 1) {
      for (let condition = 0; condition < columns; condition++) {
        evidence[condition] -= ((NOISE_FREEDOM + 1) / 2) * Math.log(products[condition]);
      }
      products.fill(1);
    }
  }
  const linear = evidence.map((sum, condition) => sum - (genes.length / 2) * Math.log(errorScales[condition]));

  const rising = conditions.toSorted((first, second) => profile[first] - profile[second]);
  if (!rising.slice(1).every((condition, before) => allRise(background, fit, rising[before], condition))) return linear;
  return linear.map((own, condition) => {
    const below = rising.findLast((other) => profile[other] < profile[condition]);
    const above = rising.find((other) => profile[other] > profile[condition]);
    const keepsOrder =
      (below === undefined || allRise(background, fit, below, condition)) &&
      (above === undefined || allRise(background, fit, condition, above));
    return keepsOrder ? Math.max(own, genes.length * Math.log(conditions.length)) : own;
  });
}

/** Whether every member moves with the profile from one condition to the other. */
function allRise({ matrix }: Background, { genes, slopes }: ProfileFit, from: number, to: number): boolean {
  const { values, columns } = matrix;
  return genes.every((gene, at) => slopes[at] * (values[gene * columns + to] - values[gene * columns + from]) > 0);
}

/** The least-squares value of the profile at every condition, given the members' levels and slopes. */
function extendProfile({ matrix }: Background, { genes, levels, slopes, weights }: ProfileFit): Float64Array {
  const { values, columns } = matrix;
  const sums = new Float64Array(columns);
  const totals = new Float64Array(columns);
  for (let member = 0; member < genes.length; member++) {
    const row = genes[member] * columns;
    const pull = weights[member] * slopes[member];
    const mass = pull * slopes[member];
    const level = levels[member];
    for (let condition = 0; condition < columns; condition++) {
      const value = values[row + condition];
      if (Number.isNaN(value)) continue;
      sums[condition] += pull * (value - level);
      totals[condition] += mass;
    }
  }
  return sums.map((sum, condition) => (totals[condition] > 0 ? sum / totals[condition] : 0));
}
