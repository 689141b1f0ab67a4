import type { NormalityTest, Resolvers } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { Result } from '../../resolving/Context.js';
import { positionedId, pValue } from '../../resolving/fields.js';
import { readGeneValues } from '../../resolving/readGeneValues.js';
import { sql } from '../../store/pagedList.js';
import { acrossRuns, lookedUp, pagesOf, SAME_GENE } from '../common/ResultTable.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';
import { fitCurve } from './fitCurve.js';
import { GENE_TESTS } from './tables.js';

export type DifferentialExpressionModel = Result<DifferentialExpressionSummary>;
export type GeneTestModel = Stored.GeneTest & Stored.ResultRow;

function normalityTest(statistic: number | null, log10P: number | null): NormalityTest | null {
  return statistic === null || log10P === null ? null : { statistic, pValue: pValue(log10P) };
}

export const resolvers: Resolvers = {
  DifferentialExpression: { tests: pagesOf(GENE_TESTS) },
  Gene: {
    tests: acrossRuns(GENE_TESTS, {
      from: sql`"ResultRow" r ${lookedUp('GeneTest', sql`"runId" = r."runId" AND position = r.position`)}`,
      where: sql`r."geneId" = ${SAME_GENE}`,
    }),
  },
  GeneTest: {
    id: positionedId('geneTest'),
    row: (test) => test,
    async curve({ runId, labels }, _, context) {
      const { design, accounting } = await context.summary<DifferentialExpressionSummary>(runId);
      const { question } = design.groups;
      if (question?.kind !== 'TREND' || accounting.scoredSets) return [];
      const dataset = await context.batches.row('Dataset', { id: design.datasetId });
      return fitCurve(design, question.degrees, (await readGeneValues(context, dataset, labels)).values);
    },
    shapiroWilk: (test) => normalityTest(test.shapiroWilk, test.shapiroWilkLog10P),
    dagostinoPearson: (test) => normalityTest(test.dagostino, test.dagostinoLog10P),
  },
};
