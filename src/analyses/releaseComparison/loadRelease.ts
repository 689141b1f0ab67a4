import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import type { Gene, TermTest } from '../../generated/prisma/client.js';
import type { RunContext } from '../../runs/Analysis.js';
import { loadSummary } from '../common/summaries.js';
import type { EnrichmentPlan } from '../enrichment/EnrichmentPlan.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { loadCandidates } from '../enrichment/loadCandidates.js';
import { NameResolver } from '../enrichment/NameResolver.js';

export type ReleaseGene = Pick<Gene, 'id' | 'namespace' | 'accession' | 'symbol'> & { selected: boolean };
export type ReleaseTest = Pick<
  TermTest,
  'position' | 'fisherLog10P' | 'fisherAdjusted' | 'ksLog10P' | 'matchedLog10P' | 'retained'
>;

/** An enrichment, with the genes that it gave to each term. */
export interface Release {
  ontologyId: number;
  /** All that it considered, strongest first where they have scores. */
  genes: ReleaseGene[];
  /** By the term's id: indexes of genes. Terms too small to test are here too. */
  members: Map<number, Int32Array>;
  /** By the term's id. */
  tests: Map<number, ReleaseTest>;
}

export async function loadRelease(
  context: RunContext,
  plan: EnrichmentPlan,
  enrichmentRunId: number,
): Promise<Release> {
  const { db } = context.store;
  const { annotationSetId, settings } = plan;
  const { ontologyId } = await db.annotationSet.findUniqueOrThrow({ where: { id: annotationSetId } });
  const { testsRunId } = await loadSummary<EnrichmentSummary>(db, enrichmentRunId);
  const index = await AnnotationIndex.load(
    db,
    annotationSetId,
    followedRelations(settings.includeRegulates),
    settings.evidence,
  );
  const candidates = await loadCandidates({
    ...context,
    plan,
    index,
    stages: testsRunId === null ? {} : { tests: testsRunId },
    names: new NameResolver(db, annotationSetId),
  });
  const geneIds = candidates.rows.map(({ geneId }) => geneId);
  const genes = await db.$queryRaw<Omit<ReleaseGene, 'selected'>[]>`
    SELECT id, namespace, accession, symbol
    FROM unnest(${geneIds}::int[]) WITH ORDINALITY wanted(id, number) JOIN "Gene" USING (id)
    ORDER BY number`;
  const tests = await db.$queryRaw<(ReleaseTest & { termId: number })[]>`
    SELECT "termId", position, "fisherLog10P", "fisherAdjusted", "ksLog10P", "matchedLog10P", retained
    FROM "TermTest" WHERE "runId" = ${enrichmentRunId} AND "termId" IS NOT NULL
    ORDER BY position`;
  return {
    ontologyId,
    genes: genes.map((gene, position) => ({ ...gene, selected: candidates.genes.selected[position] === 1 })),
    members: new Map(index.termsOf(geneIds).map((term) => [term.id, term.genes])),
    tests: new Map(tests.map((test) => [test.termId, test])),
  };
}
