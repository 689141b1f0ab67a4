import { indexes } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import { matrixSize } from '../../catalog/matrix/matrixSize.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { DifferentialExpressionInput, GroupsInput } from '../../generated/graphql.js';
import type { Analysis, RunRequest } from '../../runs/Analysis.js';
import { insertRows, type NewRow } from '../../store/insertRows.js';
import type { Database } from '../../store/Store.js';
import { refuseCopiedChoices } from '../common/geneChoices.js';
import { saveRows } from '../common/geneSets.js';
import { saveLedger, saveSummary } from '../common/summaries.js';
import { chooseTest } from '../groups/chooseTest.js';
import { designOf } from '../groups/Design.js';
import { requestGroups } from '../groups/requestGroups.js';
import { describeTests } from './describeTests.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';
import type { TestedGene } from './finishTests.js';
import { saveSignature } from './saveSignature.js';
import { testGenes } from './testGenes.js';
import { countNormal } from './testNormality.js';
import { testsCost } from './testsCost.js';

const SIGNIFICANT = 0.05;

function explainEmpty(genes: TestedGene[]): string | null {
  if (genes.length === 0) return 'No row was left to test; the accounting says where they went.';
  const { adjusted } = genes[0];
  return adjusted < SIGNIFICANT
    ? null
    : `No gene has q below ${SIGNIFICANT}; the smallest is ${adjusted.toPrecision(2)}.`;
}

function* storedTests(runId: number, genes: TestedGene[]): Generator<NewRow<'GeneTest'>> {
  for (let position = 0; position < genes.length; position++) {
    const { statistic, log10P, adjusted, effectSize, log2FoldChange, standardError } = genes[position];
    const { mean, deviation, medians, standardized, normality } = genes[position];
    const { shapiroWilk, shapiroWilkLog10P, dagostino, dagostinoLog10P } = normality!;
    // prettier-ignore
    yield {
      runId, position, statistic, log10P, adjusted, effectSize, log2FoldChange, standardError, mean, deviation, medians,
      shapiroWilk, shapiroWilkLog10P, dagostino, dagostinoLog10P,
      hedgesG: standardized?.estimate ?? null,
      hedgesGVariance: standardized?.variance ?? null,
    };
  }
}

export async function requestDifferentialExpression(
  db: Database,
  input: DifferentialExpressionInput,
): Promise<RunRequest<DifferentialExpressionPlan> & { input: { groups: GroupsInput } }> {
  const annotationSet = await optionalAnnotationSet(db, input.annotations);
  const {
    input: groupsInput,
    groups,
    matrix,
    table,
  } = await requestGroups(db, input.groups, { annotationSet, tested: true, anyQuestion: true });
  const choice = chooseTest(groups, groupsInput.test);
  const keepUnmapped = input.keepUnmapped && matrix.plan.annotationSetId !== null;
  const resolved = {
    groups: { ...groupsInput, test: choice.test },
    annotations: matrix.plan.scores ? null : (annotationSet?.name ?? null),
    keepUnmapped,
  };
  const plan = { matrix: { ...matrix.plan, keepUnmapped }, groups, choice };
  const cost = testsCost(
    plan,
    table.dataset,
    matrixSize({ ...matrix.plan, normalization: null }, table.dataset, keepUnmapped ? null : annotationSet),
  );
  return { analysis: differentialExpression, asked: input, input: resolved, plan, seed: null, cost, ...matrix.reads() };
}

export const differentialExpression: Analysis<DifferentialExpressionInput, DifferentialExpressionPlan> = {
  name: 'DIFFERENTIAL_EXPRESSION',
  version: 2,
  request: requestDifferentialExpression,
  describe: describeTests,

  async compute(plan, { store, threads, runId, progress }) {
    const columns = indexes(plan.matrix.samples.length);
    await refuseCopiedChoices(store.db, runId, plan);
    const source = await MatrixSource.load({ store, threads }, plan.matrix);
    const { genes, priorDf, ledger, libraries } = await testGenes(source, {
      groups: plan.groups,
      columns,
      test: plan.choice.test,
      reported: true,
      progress: startPart(progress, 0.1, 0.9, 'Testing genes'),
    });

    return async (db) => {
      const testedRows = genes.map(({ row }) => row);
      await saveRows(db, runId, testedRows);
      await insertRows(db, 'GeneTest', storedTests(runId, genes));
      await saveSignature(db, runId, plan, genes);
      await saveSummary<DifferentialExpressionSummary>(db, runId, {
        design: designOf(plan),
        significantCount: genes.filter(({ adjusted }) => adjusted < SIGNIFICANT).length,
        priorDegreesOfFreedom: priorDf,
        libraries,
        shapiroWilk: countNormal(genes.map(({ normality }) => normality!.shapiroWilkLog10P)),
        dagostinoPearson: countNormal(genes.map(({ normality }) => normality!.dagostinoLog10P)),
        accounting: await saveLedger(db, runId, ledger),
        emptyReason: explainEmpty(genes),
      });
    };
  },
};
