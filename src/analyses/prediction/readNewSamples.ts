import { indexes } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, quote } from '../../base/wording.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { StoredRow } from '../../catalog/matrix/mergeRows.js';
import type { Dataset } from '../../generated/prisma/client.js';
import type { Landmark } from '../../methods/classification/distanceFromTraining.js';
import { moments } from '../../methods/statistics/moments.js';
import type { RunContext } from '../../runs/Analysis.js';
import { ACROSS_PLATFORMS, keyOfRow, keyOfTrained, LEAST_COVERAGE, type RowKey } from './coverage.js';
import { type LoadedForest, rankedGenes, type TrainedRow } from './loadForest.js';
import { anchorSamples, type PredictionPlan } from './requestPrediction.js';

export interface NewSamples {
  dataset: Dataset;
  /** The rows that have a value in some new sample. */
  rows: Parameters<typeof keyOfRow>[0][];
  offeredGenes: number;
  sharedGenes: number;
  /** The values of each of the forest's features; null if the dataset lacks it. */
  features: (Float64Array | null)[];
  /** Those of the forest's landmarks that the dataset has. */
  landmarks: (Landmark & { values: Float64Array })[];
}

/** The new samples as the forest's own were prepared: the same transform, the same probes, ranks among the same genes. */
export async function readNewSamples(
  context: RunContext,
  { matrix, standardizeGenes }: PredictionPlan,
  { plan, rows: trained, used, scale }: LoadedForest,
): Promise<NewSamples> {
  const anchors = anchorSamples(plan, matrix);
  const training = indexes(anchors.length || matrix.samples.length);
  const ranked = matrix.ranks ? await rankedGenes(context, plan.matrix) : null;
  const source = await MatrixSource.load(context, {
    ...matrix,
    samples: [...anchors, ...matrix.samples],
    geneFilters: ranked ? [{ names: ranked, exactLabels: matrix.annotationSetId === null }] : [],
  });
  const keys = new Set(source.requestedRows().map(keyOfRow));
  const offeredGenes = ranked?.length ?? trained.length;
  const sharedGenes = ranked ? keys.size : trained.filter((row) => keys.has(keyOfTrained(row))).length;
  requireInput(
    !ranked || sharedGenes >= LEAST_COVERAGE * offeredGenes,
    `${quote(source.dataset.name)} has ${sharedGenes} of the ${counted(offeredGenes, 'gene')} among which the ` +
      `forest's values were ranked. ${ACROSS_PLATFORMS}`,
  );

  const wanted = [...used, ...scale.landmarks.map(({ row }) => trained[row])];
  const found = new Map(wanted.map((row): [RowKey, StoredRow[]] => [keyOfTrained(row), []]));
  const rows: NewSamples['rows'] = [];
  const probes = new Set(trained.map(({ labels }) => labels[0]));
  for await (const row of source.unfiltered({ preferredLabels: probes, training, progress: context.progress })) {
    if (row.values.subarray(anchors.length).every(Number.isNaN)) continue;
    rows.push({ gene: row.gene, label: row.labels[0] });
    found.get(keyOfRow(rows.at(-1)!))?.push({ ...row, values: row.values.slice() });
  }
  function valuesOf(row: TrainedRow, { mean, deviation }: Landmark): Float64Array | null {
    // Without genes a label may repeat, and then only its level tells which row was meant.
    const gap = ({ values }: StoredRow): number => Math.abs(moments(values, training).mean - mean);
    const nearest = found.get(keyOfTrained(row))!.toSorted((first, second) => gap(first) - gap(second))[0];
    const values = nearest?.values.subarray(anchors.length);
    if (!values || !standardizeGenes) return values ?? null;
    const observed = moments(values);
    const stretch = observed.variance > 0 ? deviation / Math.sqrt(observed.variance) : 0;
    return values.map((value) => mean + stretch * (value - observed.mean));
  }
  return {
    dataset: source.dataset,
    rows,
    offeredGenes,
    sharedGenes,
    features: used.map((row, gene) => valuesOf(row, scale.genes[gene] as Landmark)),
    landmarks: scale.landmarks.flatMap((landmark) => {
      const values = valuesOf(trained[landmark.row], landmark);
      return values ? { ...landmark, values } : [];
    }),
  };
}
