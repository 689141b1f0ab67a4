import { pick } from '../../base/collections.js';
import { collectionGenes } from '../../catalog/genes/collectionGenes.js';
import { termGeneList } from '../../catalog/ontologyLists.js';
import type { Context } from '../../resolving/Context.js';
import type { EnrichmentPlan } from './EnrichmentPlan.js';
import type { ListedTermTest } from './tables.js';

export type RankedGeneModel = { geneId: number; rank: number; score: number };

async function memberIds(
  { runId, termId, setId }: ListedTermTest,
  ranked: number[],
  context: Context,
): Promise<number[]> {
  const { batches, db } = context;
  const { annotationSetId, settings } = await batches.load('enrichment plans', runId, async (ids) => {
    const plans = await db.$queryRaw<(EnrichmentPlan & { runId: number })[]>`
      SELECT "runId", (plan -> 'annotationSetId')::int AS "annotationSetId", plan -> 'settings' AS settings
      FROM "RunRecord" WHERE "runId" = ANY(${ids})`;
    return ids.map((id) => plans.find((plan) => plan.runId === id)!);
  });
  if (termId !== null) {
    return (await context.whole(termGeneList({ propagate: true, ...settings }), { id: termId, annotationSetId })).map(
      ({ id }) => id,
    );
  }
  const { collectionId } = await batches.row('CollectionSet', { id: setId! });
  const sets = await batches.load(`sets of ${collectionId} in ${runId}`, runId, async () => [
    await collectionGenes(db, { collectionId, annotationSetId }, ranked),
  ]);
  return pick(ranked, [...sets.find(({ id }) => id === setId)!.genes]);
}

/** The members of every term would be most of a result, so those of one are found again when they are asked for. */
export async function rankedMembers(
  test: ListedTermTest,
  _args: unknown,
  context: Context,
): Promise<RankedGeneModel[]> {
  const { geneIds, scores } = await context.batches.row('GeneRanking', { runId: test.runId });
  const members = new Set(await memberIds(test, geneIds, context));
  return geneIds.flatMap((geneId, place) =>
    members.has(geneId) ? { geneId, rank: place + 1, score: scores[place] } : [],
  );
}
