import { type RowBatch, rowKernel, type Sifted, siftRows } from '../../catalog/matrix/RowBatch.js';
import { groupBy, indexes } from '../../collections.js';
import type { GroupTest } from '../../generated/graphql.js';
import { hedgesG } from '../../methods/comparison/hedgesG.js';
import type { Effect } from '../../methods/comparison/randomEffects.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { createGeneFitter, type GeneFit } from '../../methods/linearModel/fitGene.js';
import { createKruskalWallis } from '../../methods/statistics/kruskalWallis.js';
import { gather, type Moments, moments, present } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { Groups } from '../groups/Groups.js';
import { Observations } from '../groups/Observations.js';
import { createNormalityTest, type Normality } from './testNormality.js';

export interface Outcome {
  statistic: number;
  log10P: number;
  effectSize: number | null;
  log2FoldChange: number | null;
  standardError: number | null;
}

/** A rank test is finished gene by gene. The moderated test has only a fit until it has seen every gene. */
type Measure = { medians: (number | null)[]; standardized: Effect | null } & (
  { outcome: Outcome; fit?: never } | { fit: GeneFit; outcome?: never }
);
export type MeasuredGene = Measure & { mean: number; normality: Normality | null };

export interface MeasuringOptions {
  groups: Groups;
  /** The matrix columns that `groups` describes. */
  columns: number[];
  test: GroupTest;
  withNormality: boolean;
}

function standardizeMeans([reference, other]: Moments[]): Effect | null {
  const count = reference.count + other.count;
  const df = count - 2;
  const variance = df && ((reference.count - 1) * reference.variance + (other.count - 1) * other.variance) / df;
  return hedgesG({
    difference: other.mean - reference.mean,
    unscaledError: Math.sqrt(1 / reference.count + 1 / other.count),
    residualVariance: variance,
    spread: { variance, df, count },
  });
}

function createStandardizer(
  groups: Groups,
  observations: Observations,
): (values: Float64Array, fit: GeneFit) => Effect | null {
  if (groups.levels.length > 2) return () => null;
  const apart = {
    ...groups,
    subjectOf: groups.subjectOf.map((subject, column) => 2 * subject + groups.groupOf[column]),
  };
  const fitUnpaired =
    observations.subjectUse === 'COVARIATE' ? createGeneFitter(new Observations(apart).linearModel()) : null;
  return (values, fit) => {
    const [[difference], [unscaledError]] = [fit.coefficients, fit.unscaledErrors];
    if (difference === null || unscaledError === null || fit.residualDf === 0) return null;
    const { residualVariance: variance, residualDf: df, sampleCount: count } = fitUnpaired?.(values) ?? fit;
    return hedgesG({
      difference,
      unscaledError,
      residualVariance: fit.residualVariance,
      spread: { variance, df, count },
    });
  };
}

function createRankTest(observations: Observations, members: number[][]): (values: Float64Array) => Measure | null {
  const kruskalWallis = createKruskalWallis(observations.groupOf, members.length);
  return (values) => {
    const result = kruskalWallis(values);
    if (!result) return null;
    const { statistic, log10P, effectSize, medians } = result;
    const two = members.length === 2 ? members.map((own) => moments(values, own)) : null;
    const log2FoldChange = two && two[1].mean - two[0].mean;
    const outcome = { statistic, log10P, effectSize, log2FoldChange, standardError: null };
    return { medians, standardized: two && standardizeMeans(two), outcome };
  };
}

function createModelFit(
  groups: Groups,
  observations: Observations,
  members: number[][],
): (values: Float64Array) => Measure | null {
  const fitGene = createGeneFitter(observations.linearModel());
  const standardize = createStandardizer(groups, observations);
  const buffers = members.map(({ length }) => new Float64Array(length));
  return (values) => {
    const fit = fitGene(values);
    const sorted = members.map((own, group) => present(gather(values, own, buffers[group])).sort());
    const medians = sorted.map((own) => (own.length > 0 ? sortedQuantile(own, 0.5) : null));
    return fit && { fit, medians, standardized: standardize(values, fit) };
  };
}

/** All that can be learned of each row by itself; null where its values do not allow the test. */
export function measureRows(matrix: DenseMatrix, options: MeasuringOptions): (MeasuredGene | null)[] {
  const { groups, columns, test, withNormality } = options;
  const observations = new Observations(groups);
  const byGroup = groupBy(indexes(observations.groupOf.length), (observation) => observations.groupOf[observation]);
  const members = groups.levels.map((_, group) => byGroup.get(group) ?? []);
  const measure =
    test === 'MODERATED' ? createModelFit(groups, observations, members) : createRankTest(observations, members);
  const testNormality = withNormality ? createNormalityTest(columns.length) : null;
  const values = new Float64Array(columns.length);
  return indexes(matrix.rows).map((row) => {
    const averaged = observations.average(gather(rowOf(matrix, row), columns, values));
    const measured = measure(averaged);
    return (
      measured && Object.assign(measured, { mean: moments(averaged).mean, normality: testNormality?.(values) ?? null })
    );
  });
}

export function measureGenes(input: MeasuringOptions & { batch: RowBatch }): Sifted<(MeasuredGene | null)[]> {
  return siftRows(input.batch, (kept) => measureRows(kept, input));
}

export const MEASURE_GENES = rowKernel<MeasuringOptions, (MeasuredGene | null)[]>(import.meta.url, measureGenes);
