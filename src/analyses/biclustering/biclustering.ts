import { indexes, pick } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { Threads } from '../../base/Threads.js';
import { counted } from '../../base/wording.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { BiclusteringInput } from '../../generated/graphql.js';
import { MINIMUM_SIDE, smob } from '../../methods/biclustering/smob.js';
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import { isLarge } from '../../methods/patternSearch/Background.js';
import { findBiclusters, type FoundBicluster } from '../../methods/patternSearch/findBiclusters.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveRows } from '../common/geneSets.js';
import { saveLedger, saveSummary } from '../common/summaries.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import { describeBiclustering } from './describeBiclustering.js';
import { enrichBiclusters } from './enrichBiclusters.js';
import { type BiclusteringPlan, requestBiclustering } from './requestBiclustering.js';

type Found = ReturnType<typeof smob>[number] & Partial<FoundBicluster>;

function search(
  matrix: DenseMatrix,
  { count, seed, inverted, smob: settings }: BiclusteringPlan,
  { threads, onProgress }: { threads: Threads; onProgress: Progress },
): Promise<Found[]> | Found[] {
  return settings
    ? smob(matrix, { ...settings, count, seed, onProgress })
    : findBiclusters(matrix, {
        count,
        seed,
        inverted,
        onProgress,
        threads: isLarge(matrix) ? threads : new Threads(1),
      });
}

function explainEmpty(plan: BiclusteringPlan, rowCount: number): string {
  const sought = plan.smob
    ? `block of ${MINIMUM_SIDE} × ${MINIMUM_SIDE} complete cells`
    : 'pattern that stands out from chance';
  return `No ${sought} was found in ${counted(rowCount, 'row')}.`;
}

export const biclustering: Analysis<BiclusteringInput, BiclusteringPlan> = {
  name: 'BICLUSTERING',
  version: 2,
  request: async (db, input) => ({ analysis: biclustering, ...(await requestBiclustering(db, input)) }),
  describe: describeBiclustering,

  async compute(plan, { store, threads, runId, progress }) {
    const { annotationSetId, samples } = plan.matrix;
    const source = await MatrixSource.load({ store, threads }, plan.matrix, {
      keepAllRows: true,
      training: indexes(samples.length),
    });
    const { matrix, rows, ledger } = await source.build({
      progress: startPart(progress, 0, 0.05, 'Building the matrix'),
    });
    const found = await search(matrix, plan, { threads, onProgress: startPart(progress, 0.05, 0.85, 'Searching') });
    progress(0.85, 'Testing terms');
    const enriched = annotationSetId === null ? null : await enrichBiclusters(store.db, annotationSetId, rows, found);

    // Each bicluster has rows of its own, which hold just its cells.
    const cells = found.flatMap(({ genes, conditions }) =>
      pick(rows, genes).map((row) => ({ ...row, columns: conditions })),
    );
    let nextRow = 0;
    const sets = found.map(({ genes }) => genes.map(() => nextRow++));
    const biclusters = found.map(
      ({ genes, conditions, invertedGenes, pattern, log10P, msa, msr, volume, geneVariance }, position) => ({
        runId,
        position,
        msa,
        msr,
        volume,
        geneVariance,
        pattern: pattern ?? null,
        log10P: log10P ?? null,
        samples: pick(samples, conditions),
        geneCount: genes.length,
        sampleCount: conditions.length,
        inverted: genes.map((gene) => invertedGenes?.includes(gene) ?? false),
        enrichedTermCount: enriched?.tests[position].filter((test) => test.retained).length ?? null,
      }),
    );
    const termTests = (enriched?.tests ?? [])
      .flatMap((tests, geneSet) =>
        tests.map((test) => ({ runId, geneSet, ...test, rows: pick(sets[geneSet], test.rows) })),
      )
      .map((test, position) => ({ position, ...test }));

    return async (db) => {
      await saveRows(db, runId, cells, sets);
      await insertRows(db, 'Bicluster', biclusters);
      await insertRows(db, 'TermTest', termTests);
      await saveSummary<BiclusteringSummary>(db, runId, {
        found: found.length,
        significant: found.filter(({ log10P = 0 }) => log10P < Math.log10(0.05)).length,
        accounting: await saveLedger(db, runId, ledger, enriched?.unannotated),
        emptyReason: found.length > 0 ? null : explainEmpty(plan, rows.length),
      });
    };
  },
};
