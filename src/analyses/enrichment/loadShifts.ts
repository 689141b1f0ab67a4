import { indexes, pick } from '../../base/collections.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { loadPlan } from '../../downloads/runRecords.js';
import type { GeneRanking } from '../../generated/prisma/client.js';
import { signedScore } from '../../methods/comparison/normalScore.js';
import { descendingOrder } from '../../methods/shifts/leadingGenes.js';
import { standardizeGenes } from '../../methods/shifts/standardizeGenes.js';
import type { ShiftedGenes } from '../../methods/shifts/testShifts.js';
import type { RunContext } from '../../runs/Analysis.js';
import { keptReady } from '../../store/keptReady.js';
import { loadSummary } from '../common/summaries.js';
import type { DifferentialExpressionPlan } from '../differentialExpression/DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import { testGenes } from '../differentialExpression/testGenes.js';
import { isSigned } from '../groups/Groups.js';
import type { EnrichmentPlan } from './EnrichmentPlan.js';
import type { Candidates } from './loadCandidates.js';
import { type Family, type ShiftColumns, shiftTerms } from './shiftTerms.js';

/**
 * The stage stores no values, so its matrix is read again. The linear model is fitted whichever test the stage made,
 * with the stage's own libraries, and against a change of 0 whatever its threshold.
 */
async function fromModel(context: RunContext, geneIds: readonly number[]): Promise<ShiftedGenes | null> {
  const { store, stages, progress } = context;
  const { matrix, groups } = await loadPlan<DifferentialExpressionPlan>(store.db, stages.tests);
  if (!isSigned(groups)) return null;
  const { libraries } = await loadSummary<DifferentialExpressionSummary>(store.db, stages.tests);
  const { genes } = await testGenes(await MatrixSource.load(context, matrix), {
    groups: { ...groups, threshold: 0 },
    columns: indexes(matrix.samples.length),
    test: 'MODERATED',
    reported: false,
    split: true,
    libraries,
    progress,
  });
  if (genes.length === 0) return null;
  const testOf = new Map(genes.map((test) => [test.row.gene!.id, test]));
  const tests = geneIds.map((id) => testOf.get(id));
  // A gene that only a rank test could use counts as unmoved.
  const unmoved = { ...genes[0].split!, effect: 0, noise: genes[0].split!.noise.map(() => 0) };
  return {
    scores: new Float64Array(tests.map((test) => (test ? signedScore(test.log10P, test.statistic) : 0))),
    changes: Float64Array.from(tests, (test) => test?.log2FoldChange ?? 0),
    standardized: standardizeGenes(
      tests.map((test) => test?.split ?? unmoved),
      { trend: matrix.normalization === 'CPM' },
    ),
  };
}

/** Null unless each gene has one signed change. */
async function loadShiftedGenes(
  context: RunContext,
  { rows, scored, testsIdentity }: Candidates,
): Promise<ShiftedGenes | null> {
  if (testsIdentity) {
    const load = async (): Promise<[ShiftedGenes | null]> => [
      await fromModel(
        context,
        rows.map(({ geneId }) => geneId),
      ),
    ];
    const bytesOf = ([genes]: [ShiftedGenes | null]): number =>
      genes ? genes.standardized!.values.byteLength + 2 * genes.scores.byteLength : 0;
    return (await keptReady(['shifted genes', testsIdentity], load, bytesOf))[0];
  }
  if (!scored?.some(({ log2FoldChange }) => log2FoldChange !== null)) return null;
  const changes = Float64Array.from(scored, ({ log2FoldChange }) => log2FoldChange ?? 0);
  return {
    changes,
    scores: changes.map((change, gene) => signedScore(scored[gene].log10P, change)),
    standardized: null,
  };
}

export interface Shifts {
  /** From the highest score down. */
  ranking: Pick<GeneRanking, 'geneIds' | 'scores'>;
  hasBothTests: boolean;
  shiftOf: Map<number, ShiftColumns>;
}

const BYTES_PER_SHIFT = 600;

/** Null unless each gene has one signed change. Another gene threshold on the same test finds them ready. */
export async function loadShifts(
  context: RunContext,
  { plan, candidates, families }: { plan: EnrichmentPlan; candidates: Candidates; families: readonly Family[] },
): Promise<Shifts | null> {
  const load = async (): Promise<[Shifts | null]> => {
    const genes = await loadShiftedGenes(context, candidates);
    if (!genes) return [null];
    const geneIds = candidates.rows.map(({ geneId }) => geneId);
    const order = [...descendingOrder(genes.scores)];
    const ranking = { geneIds: pick(geneIds, order), scores: pick(genes.scores, order) };
    const shiftOf = shiftTerms(families, { genes, geneIds }, plan.settings);
    return [{ ranking, shiftOf, hasBothTests: !!genes.standardized }];
  };
  if (!candidates.testsIdentity) return (await load())[0];
  const key = ['shifts', candidates.testsIdentity, plan.collectionIds, { ...plan.settings, geneThreshold: null }];
  return (await keptReady(key, load, ([shifts]) => BYTES_PER_SHIFT * (shifts?.shiftOf.size ?? 0)))[0];
}
