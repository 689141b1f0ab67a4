import { startPart } from '../../base/Progress.js';
import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { MatrixRow } from '../../catalog/matrix/MatrixRow.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { Distribution, QualityInput } from '../../generated/graphql.js';
import { createMatrix, type DenseMatrix } from '../../methods/DenseMatrix.js';
import { neighbourDistances } from '../../methods/quality/neighbourDistances.js';
import { present } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows, type NewRow } from '../../store/insertRows.js';
import { describeMatrix } from '../common/describeInputs.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import { type Accounting, saveLedger, saveSummary } from '../common/summaries.js';
import { firstComponents, type PcaSummary, scoresOf, summarizePca } from '../common/summarizePca.js';
import { findOutliers } from './findOutliers.js';

const VARIABLE_ROWS = 1000;

export interface QualitySummary {
  outlierCount: number;
  pca: PcaSummary | null;
  accounting: Accounting;
}

function describeColumn(
  rows: MatrixRow[],
  column: number,
): { missingShare: number; distribution: Distribution | null } {
  const sorted = present(new Float64Array(rows.length).map((_, row) => rows[row].values[column])).sort();
  const missingShare = rows.length > 0 ? 1 - sorted.length / rows.length : 0;
  if (sorted.length === 0) return { missingShare, distribution: null };
  const [minimum, lowerQuartile, median, upperQuartile, maximum] = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    sortedQuantile(sorted, share),
  );
  return { missingShare, distribution: { minimum, lowerQuartile, median, upperQuartile, maximum } };
}

/** Samples × the most variable rows, a missing value taking its row's mean. */
function samplePoints(rows: MatrixRow[], sampleCount: number): DenseMatrix {
  const variable = rows.toSorted((first, second) => second.variance - first.variance).slice(0, VARIABLE_ROWS);
  const points = createMatrix(sampleCount, variable.length);
  variable.forEach(({ values, mean }, gene) =>
    values.forEach(
      (value, sample) => (points.values[sample * variable.length + gene] = Number.isNaN(value) ? mean : value),
    ),
  );
  return points;
}

export const quality: Analysis<QualityInput, MatrixPlan> = {
  name: 'QUALITY',
  version: 2,

  async request(db, input) {
    const table = await SampleTable.load(db, input.matrix.dataset);
    const samples = selectSamples(table, input.matrix);
    requireInput(samples.length > 1, 'A quality check compares samples, and needs at least two.');
    const matrix = await requestMatrix(db, input.matrix, { table, samples, annotationSet: null });
    const { rows, columns, scanBytes, scanSeconds } = matrix.size;
    const seconds = scanSeconds + 2e-7 * rows * columns + 1e-9 * VARIABLE_ROWS * columns ** 2;
    const cost = {
      bytes: scanBytes + 16 * rows * columns,
      seconds,
      advice: 'Use fewer rows (`topVariable`) or samples.',
    };
    return {
      analysis: quality,
      input: { matrix: matrix.input },
      plan: matrix.plan,
      seed: null,
      cost,
      ...matrix.reads(),
    };
  },

  describe: (plan, { accounting, outlierCount }: QualitySummary, sources) => [
    describeMatrix(plan, accounting, sources),
    `Samples were mapped by principal component analysis of up to ${counted(VARIABLE_ROWS, 'row')} of the highest variance.`,
    'They were screened by library size, median value, missing values and distance to their neighbours, at 3.5 robust',
    `standard deviations; ${outlierCount} stood out.`,
  ],

  async compute(plan, { store, threads, runId, progress }) {
    const source = await MatrixSource.load({ store, threads }, plan);
    const { rows, ledger, libraries } = await source.build({
      progress: startPart(progress, 0, 0.5, 'Building the matrix'),
    });
    progress(0.5, 'Comparing samples');
    const points = rows.length > 0 ? samplePoints(rows, plan.samples.length) : null;
    const [pca, distances] = points ? [firstComponents(points), neighbourDistances(points)] : [null, null];
    const samples = plan.samples.map((sample, position) => ({
      runId,
      position,
      sample,
      ...describeColumn(rows, position),
      librarySize: libraries?.[position].size ?? null,
      tmmFactor: libraries?.[position].tmmFactor ?? null,
      scores: scoresOf(pca, position),
      neighbourDistance: distances?.[position] ?? null,
    }));
    const reasons = findOutliers(samples);

    return async (db) => {
      const judged = samples.map((sample, position) => ({ ...sample, outlierReasons: reasons[position] }));
      await insertRows(db, 'SampleQuality', judged as NewRow<'SampleQuality'>[]);
      await saveSummary<QualitySummary>(db, runId, {
        outlierCount: reasons.filter((ofSample) => ofSample.length > 0).length,
        pca: summarizePca(pca, []),
        accounting: await saveLedger(db, runId, ledger),
      });
    };
  },
};
