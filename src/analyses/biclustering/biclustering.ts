import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import { pick } from '../../collections.js';
import type { BiclusteringInput } from '../../generated/graphql.js';
import { MINIMUM_SIDE, smob, type SmobSettings } from '../../methods/biclustering/smob.js';
import { gather } from '../../methods/statistics/moments.js';
import { startPart } from '../../Progress.js';
import { requireInput, requireRange } from '../../requireInput.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { counted } from '../../wording.js';
import { saveRows } from '../common/geneSets.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { type Accounting, saveLedger, saveSummary } from '../common/summaries.js';
import { enrichBiclusters } from './enrichBiclusters.js';

export interface BiclusteringPlan {
  matrix: MatrixPlan;
  search: SmobSettings & { seed: number };
}

export interface BiclusteringSummary {
  accounting: Accounting;
  emptyReason: string | null;
}

export const biclustering: Analysis<BiclusteringInput, BiclusteringPlan> = {
  name: 'BICLUSTERING',
  version: 1,

  async request(db, input) {
    const { smob: settings, seed } = input;
    const count = requireRange('count', input.count, 1, 1000);
    requireRange('populationSize', settings.populationSize, 10, 2000);
    requireRange('generations', settings.generations, 1, 2000);
    requireRange('crossoverRate', settings.crossoverRate, 0, 1);
    requireRange('mutationRate', settings.mutationRate, 0, 1);
    const annotationSet = await optionalAnnotationSet(db, input.annotations);
    const table = await SampleTable.load(db, input.matrix.dataset);
    const samples = selectSamples(table, input.matrix);
    const rows = Math.min(table.dataset.rowCount, input.matrix.topVariable ?? Infinity);
    const matrix = await requestMatrix(db, input.matrix, { table, samples, annotationSet });
    requireInput(
      Math.min(rows, samples.length) >= MINIMUM_SIDE,
      `A bicluster has at least ${MINIMUM_SIDE} rows and ${MINIMUM_SIDE} samples, and this matrix has ` +
        `${counted(rows, 'row')} and ${counted(samples.length, 'sample')}.`,
    );
    const annotations = annotationSet?.name ?? null;
    return {
      analysis: biclustering,
      input: { matrix: matrix.input, annotations, algorithm: input.algorithm ?? 'SMOB', count, smob: settings, seed },
      plan: { matrix: matrix.plan, search: { ...settings, count, seed } },
      seed,
      ...matrix.reads(),
    };
  },

  async compute(plan, { store, runId, progress }) {
    const { annotationSetId, samples } = plan.matrix;
    const source = await MatrixSource.load(store, plan.matrix, { keepAllRows: true });
    const { matrix, rows, ledger } = await source.build({
      progress: startPart(progress, 0, 0.05, 'Building the matrix'),
    });
    const found = smob(matrix, { ...plan.search, onProgress: startPart(progress, 0.05, 0.85, 'Searching') });
    if (found.length < plan.search.count)
      ledger.notes.push(`The search found only ${counted(found.length, 'bicluster')}.`);
    progress(0.85, 'Testing terms');
    const enriched = annotationSetId === null ? null : await enrichBiclusters(store.db, annotationSetId, rows, found);

    // Each bicluster has rows of its own, which hold just its cells.
    const cells = found.flatMap(({ genes, conditions }) =>
      pick(rows, genes).map((row) => ({ ...row, values: gather(row.values, conditions) })),
    );
    let nextRow = 0;
    const sets = found.map(({ genes }) => genes.map(() => nextRow++));
    const biclusters = found.map(({ genes, conditions, msa, msr, volume, geneVariance }, position) => ({
      ...{ runId, position, msa, msr, volume, geneVariance },
      samples: pick(samples, conditions),
      geneCount: genes.length,
      sampleCount: conditions.length,
      enrichedTermCount: enriched?.tests[position].filter((test) => test.retained).length ?? null,
    }));
    const termTests = (enriched?.tests ?? []).flatMap((tests, geneSet) =>
      tests.map((test, position) => ({ runId, geneSet, position, ...test })),
    );

    return async (db) => {
      await saveRows(db, runId, cells, sets);
      await insertRows(db, 'Bicluster', biclusters);
      await insertRows(db, 'TermTest', termTests);
      await saveSummary<BiclusteringSummary>(db, runId, {
        accounting: await saveLedger(db, runId, ledger, enriched?.unannotated),
        emptyReason:
          found.length > 0
            ? null
            : `No block of ${MINIMUM_SIDE} × ${MINIMUM_SIDE} complete cells was found in ${counted(rows.length, 'row')}.`,
      });
    };
  },
};
