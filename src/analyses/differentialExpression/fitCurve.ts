import { indexes, pick, sum } from '../../base/collections.js';
import type { CurvePoint } from '../../generated/graphql.js';
import { createGeneFitter } from '../../methods/linearModel/fitGene.js';
import { splineBasis } from '../../methods/linearModel/splineBasis.js';
import { moments } from '../../methods/statistics/moments.js';
import type { Design } from '../groups/Design.js';
import { Observations } from '../groups/Observations.js';
import { trendKnots } from '../groups/questionColumns.js';

const CURVE_POINTS = 41;

/** The trend of a gene's values, which are by sample position, for a subject with the average covariates. */
export function fitCurve({ groups, samples }: Design, degrees: number, values: Float64Array): CurvePoint[] {
  const observations = new Observations(groups);
  const observed = Float64Array.from(observations.members, (columns) => moments(values, pick(samples, columns)).mean);
  const model = observations.linearModel();
  const fit = createGeneFitter(model)(observed);
  if (!fit || fit.coefficients.includes(null)) return [];
  const present = indexes(observed.length).filter((observation) => !Number.isNaN(observed[observation]));
  const centres = model.tested.map((column) => moments(column, present).mean);
  const knots = trendKnots(groups, degrees, observations.leaders);
  const basisAt = splineBasis(knots);
  const [least, most] = [knots[0], knots[degrees]];
  return indexes(CURVE_POINTS).map((point) => {
    const x = Math.min(most, least + ((most - least) * point) / (CURVE_POINTS - 1));
    return {
      x,
      y: fit.mean + sum(basisAt(x).map((value, spline) => fit.coefficients[spline]! * (value - centres[spline]))),
    };
  });
}
