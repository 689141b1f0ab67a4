import type { AnnotationSet, Dataset } from '../../generated/prisma/client.js';
import { fromJson } from '../../store/Store.js';
import type { ImportReport } from '../import/ImportReport.js';
import { type MatrixPlan, usesTmm } from './MatrixPlan.js';

/** What can be told of a matrix before it is built. */
export interface MatrixSize {
  /** At most. */
  rows: number;
  columns: number;
  /** The memory and time that streaming it takes, whatever is then done with it. */
  scanBytes: number;
  scanSeconds: number;
}

const SECONDS_PER_STORED_VALUE = 3e-8;
const SECONDS_PER_TMM_VALUE = 8e-8;
const SECONDS_PER_RANK = 2e-7;
const SECONDS_PER_SCORE = 1e-7;
/** About as many GO terms as have ten genes in a well-annotated organism. */
const MOST_SETS = 10_000;

export function matrixSize(plan: MatrixPlan, dataset: Dataset, annotationSet: AnnotationSet | null): MatrixSize {
  const columns = plan.samples.length;
  if (plan.scores) {
    const genes = withRanks(matrixSize(plan.scores.genes, dataset, null));
    const rows = Math.min(plan.topVariable ?? Infinity, MOST_SETS);
    return { ...genes, rows, scanSeconds: genes.scanSeconds + SECONDS_PER_SCORE * MOST_SETS * columns };
  }
  const limits = [plan.topVariable, annotationSet?.geneCount, ...plan.geneFilters.map(({ names }) => names.length)];
  const tmmValues = usesTmm(plan) ? dataset.rowCount * columns : 0;
  return {
    rows: Math.min(dataset.rowCount, ...limits.map((limit) => limit ?? Infinity)),
    columns,
    scanBytes: 4 * tmmValues,
    scanSeconds: SECONDS_PER_STORED_VALUE * dataset.rowCount * dataset.sampleCount + SECONDS_PER_TMM_VALUE * tmmValues,
  };
}

/** Ranking within samples holds the matrix, and sorts it. */
export function withRanks(size: MatrixSize): MatrixSize {
  const cells = size.rows * size.columns;
  return { ...size, scanBytes: size.scanBytes + 8 * cells, scanSeconds: size.scanSeconds + SECONDS_PER_RANK * cells };
}

/** As its import counted them. */
export function missingShare({ report, rowCount, sampleCount }: Dataset): number {
  const { counts } = fromJson<ImportReport>(report);
  return counts.find(({ name }) => name === 'missing')!.value / (rowCount * sampleCount);
}
