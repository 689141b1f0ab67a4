import { loadRun } from '../../downloads/runRecords.js';
import type { GeneTest, TermTest } from '../../generated/prisma/client.js';
import type { TermCounts } from '../../methods/comparison/termEvidence.js';
import { readNumbers } from '../../store/readNumbers.js';
import type { Store } from '../../store/Store.js';
import type { SampleSelection } from '../common/SampleRecognizer.js';
import { loadSummary } from '../common/summaries.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { NameResolver } from '../enrichment/NameResolver.js';
import { loadScores, resolveScores } from '../enrichment/resolveScores.js';
import type { ContrastPlan } from './ComparisonPlan.js';
import { type CountingTests, isSignificantTerm } from './isSignificantTerm.js';

/** Copies of a sample have the same most highly expressed genes, so more are not needed to find them. */
const RECOGNIZING_GENES = 1000;

export type TestedTerm = TermCounts &
  Pick<
    TermTest,
    'position' | 'termId' | 'setId' | 'fisherLog10P' | 'matchedLog10P' | 'selfContainedZ' | 'competitiveZ'
  > & {
    collectionId: number | null;
    significant: boolean;
  };

export type TestedGene = Pick<
  GeneTest,
  'position' | 'log2FoldChange' | 'hedgesG' | 'hedgesGVariance' | 'log10P' | 'adjusted'
> & {
  geneId: number;
  /** Hedges' g; for imported results, which have none, a number that is about proportional to it. */
  standardized: number | null;
  significant: boolean;
};

/** A contrast with the results of its own runs. */
export interface LoadedContrast extends ContrastPlan {
  enrichmentRunId: number;
  testsRunId: number | null;
  selectedCount: number;
  /** GO's by their id, and collections' sets by their negated id. */
  terms: Map<number, TestedTerm>;
  /** By the gene's id. */
  genes: Map<number, TestedGene>;
  /** The most highly expressed, from the highest down. */
  highestGenes: SampleSelection['genes'];
}

const quoted = <Name extends string>(...names: Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name) => [name, `"${name}"`])) as Record<Name, string>;

async function loadTerms({ pool }: Store, runId: number, threshold: number): Promise<TestedTerm[]> {
  const columns = {
    ...quoted(
      'position',
      'termId',
      'setId',
      'collectionId',
      'universeSize',
      'universeSelected',
      'annotatedCount',
      'selectedCount',
    ),
    ...quoted(
      'fisherLog10P',
      'fisherAdjusted',
      'ksLog10P',
      'matchedLog10P',
      'matchedAdjusted',
      'selfContainedZ',
      'competitiveZ',
    ),
    retained: 'retained::int',
    significant: '0',
  };
  const from = `"TermTest" LEFT JOIN "CollectionSet" s ON s.id = "setId" WHERE "runId" = ${runId}`;
  const tests = (await readNumbers(pool, columns, from)) as unknown as (TestedTerm & CountingTests)[];
  for (const test of tests) test.significant = !!isSignificantTerm(test, threshold);
  return tests;
}

async function loadTests({ pool }: Store, runId: number): Promise<TestedGene[]> {
  const columns = quoted('position', 'geneId', 'log10P', 'adjusted', 'log2FoldChange', 'hedgesG', 'hedgesGVariance');
  const from = `"GeneTest" JOIN "ResultRow" USING ("runId", position) WHERE "runId" = ${runId}`;
  return (await readNumbers(
    pool,
    { ...columns, standardized: '"hedgesG"', significant: '0' },
    from,
  )) as unknown as TestedGene[];
}

/** The genes of imported results, as their enrichment took them. */
async function loadImported({ db }: Store, resultsId: number, annotationSetId: number): Promise<TestedGene[]> {
  const scores = await resolveScores(await loadScores(db, resultsId), new NameResolver(db, annotationSetId));
  return scores.map(({ geneId, log10P, adjusted, log2FoldChange, score: { position, standardized } }) => ({
    position,
    geneId,
    log10P,
    adjusted,
    log2FoldChange,
    hedgesG: null,
    hedgesGVariance: null,
    standardized,
    significant: false,
  }));
}

export async function loadContrast(
  store: Store,
  plan: ContrastPlan,
  {
    enrichmentRunId,
    geneThreshold,
    termThreshold,
  }: { enrichmentRunId: number; geneThreshold: number; termThreshold: number },
): Promise<LoadedContrast> {
  const { db } = store;
  const { testsRunId, selectedCount } = await loadSummary<EnrichmentSummary>(db, enrichmentRunId);
  const { annotationSetId } = await loadRun(db, enrichmentRunId);
  const [terms, genes, highest] = await Promise.all([
    loadTerms(store, enrichmentRunId, termThreshold),
    testsRunId === null ? loadImported(store, plan.resultsId!, annotationSetId!) : loadTests(store, testsRunId),
    db.$queryRaw<{ geneId: number; label: string }[]>`
      SELECT r."geneId", r.labels[1] AS label
      FROM (SELECT * FROM "GeneTest" WHERE "runId" = ${testsRunId} ORDER BY mean DESC, position LIMIT ${RECOGNIZING_GENES}) t
      JOIN "ResultRow" r USING ("runId", position) ORDER BY t.mean DESC, position`,
  ]);
  for (const gene of genes) gene.significant = gene.adjusted < geneThreshold;
  return {
    ...plan,
    enrichmentRunId,
    testsRunId,
    selectedCount,
    terms: new Map(terms.map((test) => [test.termId ?? -test.setId!, test])),
    genes: new Map(genes.map((test) => [test.geneId, test])),
    highestGenes: new Map(highest.map((row) => [row.geneId, row])),
  };
}
