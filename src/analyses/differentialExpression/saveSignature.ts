import { sortedSet } from '../../base/collections.js';
import { packSignature } from '../../catalog/results/signatures.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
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
  const effects = signed.map(({ row, standardized }) => ({
    symbol: row.gene?.symbol ?? row.labels[0],
    effect: standardized!.estimate,
  }));
  const question = digestOf([
    datasetId,
    groups.attribute,
    groups.question?.kind === 'TREND' || sortedSet(groups.levels),
    questionInput(groups),
  ]);
  await insertRows(db, 'Signature', [{ runId, annotationSetId, question, samples, ...packSignature(effects) }]);
}
