// What threads do for a test of genes.
import { indexes } from '../../base/collections.js';
import { countsAt, type HeldCounts } from '../../catalog/matrix/HeldCounts.js';
import { type RowBatch, rowKernel, type Sifted, siftRows } from '../../catalog/matrix/RowBatch.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { createGeneFitter } from '../../methods/linearModel/fitGene.js';
import type { Curve } from '../../methods/linearModel/lowess.js';
import { createVoomScale, createWeigher, type Spread } from '../../methods/linearModel/voom.js';
import { declareSize } from '../../methods/sharedMemory.js';
import { gather, moments } from '../../methods/statistics/moments.js';
import { createMeasurer, type MeasuredGene } from './measureGene.js';
import type { TestDesign } from './TestDesign.js';
import { createNormalityTest } from './testNormality.js';

/** Whether a test is stored, or selects genes by their p and precision, or only orders them by p. */
export type Purpose = 'REPORT' | 'SELECT' | 'ORDER';

export interface RowMeasuring {
  design: TestDesign;
  /** The matrix columns that each observation is the mean of. */
  averaged: number[][];
  /** Whether the test is stored, and so needs medians, standardised effects and tests of normality too. */
  reported: boolean;
}

/** Of values on a log scale. */
export function measureRows(
  matrix: DenseMatrix,
  { design, averaged, reported }: RowMeasuring,
): (MeasuredGene | null)[] {
  const measure = createMeasurer({ design, reported });
  const columns = averaged.flat().sort((first, second) => first - second);
  const testNormality = reported ? createNormalityTest(columns.length) : null;
  const [all, observed] = [new Float64Array(columns.length), new Float64Array(averaged.length)];
  return indexes(matrix.rows).map((row) => {
    const values = rowOf(matrix, row);
    gather(values, columns, all);
    if (averaged.length === columns.length) observed.set(all);
    else
      averaged.forEach((ofObservation, observation) => (observed[observation] = moments(values, ofObservation).mean));
    const measured = measure(observed);
    if (measured && testNormality) measured.normality = testNormality(all);
    return measured;
  });
}

export function measureBatch(input: RowMeasuring & { batch: RowBatch }): Sifted<(MeasuredGene | null)[]> {
  return siftRows(input.batch, (kept) => measureRows(kept, input));
}

/** Some rows of counts that are held on shared memory, with a column for each observation. */
export interface CountBatch {
  counts: HeldCounts;
  slots: number[];
  librarySizes: Float64Array;
  design: TestDesign;
}

function withEachRow<Output>({ counts, slots }: CountBatch, use: (counts: Float64Array) => Output): Output[] {
  declareSize(counts.values.buffer);
  const reads = new Float64Array(counts.columns);
  return slots.map((slot) => {
    reads.set(countsAt(counts, slot));
    return use(reads);
  });
}

function onVoomScale<Output>(batch: CountBatch, use: (values: Float64Array, counts: Float64Array) => Output): Output[] {
  const scale = createVoomScale(batch.librarySizes);
  return withEachRow(batch, (reads) => use(scale(reads), reads));
}

/** In place. They rank as log2(CPM + 1) does, where zeros stay tied. */
function toShares(counts: Float64Array, librarySizes: Float64Array): Float64Array {
  for (let column = 0; column < counts.length; column++) counts[column] /= librarySizes[column];
  return counts;
}

export function measureVariances(batch: CountBatch): number[] {
  return onVoomScale(batch, (values) => moments(values).variance);
}

/** Null for a gene without residuals. */
export function measureSpreads(batch: CountBatch): (Spread | null)[] {
  const fitGene = createGeneFitter(batch.design.model!);
  return onVoomScale(batch, (values) => {
    const fit = fitGene(values);
    return fit && fit.residualDf > 0 ? { mean: fit.mean, residualVariance: fit.residualVariance } : null;
  });
}

/** A linear model is weighted by the trend. Without one the test is of ranks, and its p alone needs no logarithm. */
export function measureCounts(batch: CountBatch & { trend: Curve | null; purpose: Purpose }): (MeasuredGene | null)[] {
  const { design, librarySizes, trend, purpose } = batch;
  const reported = purpose === 'REPORT';
  const measure = createMeasurer({ design, reported, weigh: trend ? createWeigher(trend, librarySizes) : undefined });
  const testNormality = reported ? createNormalityTest(librarySizes.length) : null;
  const measureRow = (values: Float64Array, counts: Float64Array): MeasuredGene | null => {
    const measured = measure(values, trend ? values : toShares(counts, librarySizes));
    if (measured && testNormality) measured.normality = testNormality(values);
    return measured;
  };
  if (!trend && purpose === 'ORDER') return withEachRow(batch, (counts) => measureRow(counts, counts));
  return onVoomScale(batch, measureRow);
}

export const MEASURE_BATCH = rowKernel<RowMeasuring, (MeasuredGene | null)[]>(import.meta.url, measureBatch);
export const MEASURE_VARIANCES = { module: import.meta.url, compute: measureVariances };
export const MEASURE_SPREADS = { module: import.meta.url, compute: measureSpreads };
export const MEASURE_COUNTS = { module: import.meta.url, compute: measureCounts };
