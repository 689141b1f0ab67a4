import { sortedSet } from '../../base/collections.js';
import { packSignature } from '../../catalog/results/signatures.js';
import { digestOf } from '../../store/digestOf.js';
import type { Database } from '../../store/Store.js';
import { questionInput } from '../groups/requestQuestion.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { TestedGene } from './finishTests.js';

/** Stores what `similar` searches, if the test gives genes a standardised effect. */
export async function saveSignature(
  db: Database,
  runId: number,
  { matrix, groups }: DifferentialExpressionPlan,
  genes: TestedGene[],
): Promise<void> {
  const signed = genes.filter(({ standardized }) => standardized);
  if (signed.length === 0 || matrix.scores) return;
  const { datasetId, annotationSetId, samples } = matrix;
  const symbols = await db.$queryRaw<[{ symbols: (string | null)[] }]>`
    SELECT json_agg(g.symbol ORDER BY number) AS symbols
    FROM unnest(${signed.map(({ row }) => row.gene?.id ?? 0)}::int[]) WITH ORDINALITY tested(id, number) LEFT JOIN "Gene" g USING (id)`;
  const effects = signed.map(({ row, standardized }, gene) => ({
    symbol: symbols[0].symbols[gene] ?? row.labels[0],
    effect: standardized!.estimate,
  }));
  const question = digestOf([
    datasetId,
    groups.attribute,
    groups.question?.kind === 'TREND' || sortedSet(groups.levels),
    questionInput(groups),
  ]);
  await db.signature.create({
    data: { runId, annotationSetId, question, samples, ...packSignature(effects) },
    select: { id: true },
  });
}
