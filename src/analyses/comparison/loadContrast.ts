import type { GeneTest, TermTest } from '../../generated/prisma/client.js';
import type { TermCounts } from '../../methods/comparison/termEvidence.js';
import type { Database } from '../../store/Store.js';
import { loadSummary } from '../common/summaries.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { type CountingTests, isSignificantTerm } from './isSignificantTerm.js';
import type { ContrastPlan } from './requestComparison.js';

export type TestedTerm = TermCounts &
  Pick<TermTest, 'position' | 'termId' | 'setId' | 'fisherLog10P' | 'matchedLog10P'> & {
    collectionId: number | null;
    significant: boolean;
  };

export type TestedGene = Pick<GeneTest, 'position' | 'log10P' | 'log2FoldChange' | 'hedgesG' | 'hedgesGVariance'> & {
  geneId: number;
  label: string;
  significant: boolean;
};

/** A contrast with the results of its own runs. */
export interface LoadedContrast extends ContrastPlan {
  enrichmentRunId: number;
  testsRunId: number;
  selectedCount: number;
  /** GO's by their id, and collections' sets by their negated id. */
  terms: Map<number, TestedTerm>;
  /** By the gene's id, from the highest mean down. */
  genes: Map<number, TestedGene>;
}

export async function loadContrast(
  db: Database,
  plan: ContrastPlan,
  {
    enrichmentRunId,
    geneThreshold,
    termThreshold,
  }: { enrichmentRunId: number; geneThreshold: number; termThreshold: number },
): Promise<LoadedContrast> {
  const { testsRunId, selectedCount } = await loadSummary<EnrichmentSummary>(db, enrichmentRunId);
  const terms = await db.$queryRaw<(TestedTerm & CountingTests)[]>`
    SELECT t.position, t."termId", t."setId", s."collectionId", t."fisherLog10P", t."fisherAdjusted", t."ksLog10P", t.retained,
           t."matchedLog10P", t."matchedAdjusted", t."universeSize", t."universeSelected", t."annotatedCount", t."selectedCount"
    FROM "TermTest" t LEFT JOIN "CollectionSet" s ON s.id = t."setId"
    WHERE t."runId" = ${enrichmentRunId}
    ORDER BY t.position`;
  const genes = await db.$queryRaw<TestedGene[]>`
    SELECT position, r."geneId", r.labels[1] AS label, t."log10P", t."log2FoldChange", t."hedgesG", t."hedgesGVariance",
           t.adjusted < ${geneThreshold} AS significant
    FROM "GeneTest" t JOIN "ResultRow" r USING ("runId", position)
    WHERE t."runId" = ${testsRunId}
    ORDER BY t.mean DESC, position`;
  return {
    ...plan,
    enrichmentRunId,
    testsRunId: testsRunId!,
    selectedCount,
    terms: new Map(
      terms.map((test) => [
        test.termId ?? -test.setId!,
        { ...test, significant: isSignificantTerm(test, termThreshold) },
      ]),
    ),
    genes: new Map(genes.map((test) => [test.geneId, test])),
  };
}
