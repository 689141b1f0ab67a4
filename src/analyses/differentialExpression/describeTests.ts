import { counted, inProse } from '../../base/wording.js';
import { type MatrixPlan, usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import { describeGroups } from '../groups/describeGroups.js';
import { describeQuestion, modelFormula } from '../groups/describeQuestion.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';

function describeCounts({ normalization }: MatrixPlan): { lowCount: string; transform: string } {
  const again =
    normalization === 'TWO_PASS_TMM'
      ? `, and again without the genes that a first test found changed ${cite('Sun et al. 2013')}`
      : '';
  return {
    lowCount: `with too few reads by the rule of edgeR's filterByExpr ${cite('Chen et al. 2016')}`,
    transform:
      `Library sizes were scaled by TMM over the expressed genes ${cite('Robinson and Oshlack 2010')}${again}. ` +
      'Counts were transformed to log2 counts per million, with a prior count of 0.5.',
  };
}

function describeTest({ matrix, groups, choice }: DifferentialExpressionPlan, { subjectUse }: Observations): string {
  if (choice.test === 'KRUSKAL_WALLIS')
    return `the Kruskal–Wallis test ${cite('Kruskal and Wallis 1952')}, corrected for ties`;
  const covariates = [
    ...(subjectUse === 'COVARIATE' ? [groups.subject] : []),
    ...groups.covariates.map(({ name }) => name),
  ];
  const ofCounts = usesTmm(matrix)
    ? ` and voom's precision weights ${cite('Law et al. 2014')}`
    : ' and a mean-variance trend';
  return (
    `a linear model with empirical-Bayes variances ${cite('Smyth 2004')}` +
    (matrix.normalization ? ofCounts : '') +
    (covariates.length > 0 ? `, adjusting for ${inProse(covariates.map((name) => `"${name}"`))}` : '')
  );
}

export function describeTests(
  plan: DifferentialExpressionPlan,
  { accounting, significantCount }: DifferentialExpressionSummary,
  sources: DescribedSources,
): (string | false)[] {
  const { matrix, groups } = plan;
  const observations = new Observations(groups);
  const { length } = observations.members;
  return [
    describeMatrix(matrix, accounting, sources, usesTmm(matrix) ? describeCounts(matrix) : undefined),
    `Expression was compared between ${describeGroups(groups)}.`,
    length < matrix.samples.length &&
      (groups.summed
        ? `The counts of one subject ("${groups.subject}") and group were first added up, which left ${counted(length, 'sum')}.`
        : `Samples of one subject ("${groups.subject}") and group were averaged.`),
    `Each row was tested by ${describeTest(plan, observations)}.`,
    !!(groups.question ?? groups.threshold) &&
      `The test was of whether ${describeQuestion(groups)}${groups.threshold ? ` ${cite('McCarthy and Smyth 2009')}` : ''}, ` +
        `in the model ${modelFormula(groups)}.`,
    `After controlling the false discovery rate ${cite('Benjamini and Hochberg 1995')}, ${counted(significantCount, 'row')} had q < 0.05.`,
  ];
}
