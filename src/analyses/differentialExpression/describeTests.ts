import type { DescribedSources } from '../../runs/Analysis.js';
import { counted, inProse } from '../../wording.js';
import { describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import { describeGroups } from '../groups/describeGroups.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan, DifferentialExpressionSummary } from './differentialExpression.js';

export function describeTests(
  { matrix, groups, choice }: DifferentialExpressionPlan,
  { accounting, significantCount }: DifferentialExpressionSummary,
  sources: DescribedSources,
): (string | false)[] {
  const observations = new Observations(groups);
  const covariates = [
    ...(observations.subjectUse === 'COVARIATE' ? [groups.subject] : []),
    ...groups.covariates.map(({ name }) => name),
  ];
  const test =
    choice.test === 'KRUSKAL_WALLIS'
      ? `the Kruskal–Wallis test ${cite('Kruskal and Wallis 1952')}, corrected for ties`
      : `a linear model with empirical-Bayes variances ${cite('Smyth 2004')}` +
        (matrix.normalization ? ' and a mean-variance trend' : '') +
        (covariates.length > 0 ? `, adjusting for ${inProse(covariates.map((name) => `"${name}"`))}` : '');
  return [
    describeMatrix(matrix, accounting, sources),
    `Expression was compared between ${describeGroups(groups)}.`,
    observations.members.length < matrix.samples.length &&
      `Samples of one subject ("${groups.subject}") and group were averaged.`,
    `Each row was tested by ${test}.`,
    `After controlling the false discovery rate ${cite('Benjamini and Hochberg 1995')}, ${counted(significantCount, 'row')} had q < 0.05.`,
  ];
}
