import { indexes, pick } from '../../base/collections.js';
import { indicators } from '../../methods/linearModel/designMatrix.js';
import { splineBasis, splineKnots } from '../../methods/linearModel/splineBasis.js';
import type { Groups } from './Groups.js';

export interface QuestionColumns {
  /** What the model needs so that the tested columns mean what was asked. */
  adjustments: Float64Array[];
  tested: Float64Array[];
}

/** The knots of a trend over these observations. `columns` has one matrix column of each. */
export function trendKnots({ levels, groupOf }: Groups, degrees: number, columns: readonly number[]): number[] {
  return splineKnots(pick(levels, pick(groupOf, columns)).map(Number), degrees);
}

/**
 * The groups' means on another basis, on which one coefficient is the weighted sum itself and the others weigh nothing.
 * That fit is exact, whereas limma's `contrasts.fit` approximates it where genes have weights or missing values.
 */
function weightedColumns(weights: readonly number[], groupOf: readonly number[]): QuestionColumns {
  const pivot = weights.reduce((best, weight, group) => (Math.abs(weight) > Math.abs(weights[best]) ? group : best), 0);
  const tested = Float64Array.from(groupOf, (group) => (group === pivot ? 1 / weights[pivot] : 0));
  const adjustments = indexes(weights.length)
    .filter((other) => other !== pivot)
    .map((other) => tested.map((share, row) => Number(groupOf[row] === other) - weights[other] * share));
  return { adjustments, tested: [tested] };
}

/** The model's columns for the question, over observations. `columns` has one matrix column of each. */
export function questionColumns(groups: Groups, columns: readonly number[]): QuestionColumns {
  const { levels, question } = groups;
  const groupOf = pick(groups.groupOf, columns);
  if (question?.kind === 'WEIGHTS') return weightedColumns(question.weights, groupOf);
  if (question?.kind === 'TREND') {
    const rows = levels.map(Number).map(splineBasis(trendKnots(groups, question.degrees, columns)));
    const tested = indexes(question.degrees).map((spline) =>
      Float64Array.from(groupOf, (group) => rows[group][spline]),
    );
    return { adjustments: [], tested };
  }
  const ofGroups = indicators(groupOf, levels.length);
  if (!question) return { adjustments: [], tested: ofGroups };
  const crossed = indicators(pick(question.levelOf, columns), question.levels.length);
  return {
    adjustments: [...ofGroups, ...crossed],
    tested: crossed.flatMap((level) => ofGroups.map((group) => group.map((value, row) => value * level[row]))),
  };
}
