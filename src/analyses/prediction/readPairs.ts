import { indexes } from '../../base/collections.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { highestRow, type StoredRow, sumRows } from '../../catalog/matrix/mergeRows.js';
import { comparePair } from '../../methods/pairs/chooseGenePairs.js';
import type { RunContext } from '../../runs/Analysis.js';
import { keyOfRow, keyOfTrained, type RowKey } from './coverage.js';
import type { LoadedForest, TrainedRow } from './loadForest.js';
import type { NewSamples } from './readNewSamples.js';
import { anchorSamples, type PredictionPlan } from './requestPrediction.js';

/** Each sample's own highest probe. The probe with the highest mean would depend on which other samples came along. */
function highestInEachSample(probes: StoredRow[]): Float64Array {
  return probes
    .map(({ values }) => values)
    .reduce((highest, values) =>
      highest.map((value, sample) => (Number.isNaN(value) || values[sample] > value ? values[sample] : value)),
    );
}

/** The order of a forest's gene pairs in the new samples. No new sample has a part in what is read of another. */
export async function readPairs(
  context: RunContext,
  { matrix }: PredictionPlan,
  { plan, rows: trained, used, features }: LoadedForest,
): Promise<NewSamples> {
  const anchors = anchorSamples(plan, matrix);
  const source = await MatrixSource.load(
    context,
    { ...matrix, samples: [...anchors, ...matrix.samples] },
    { keepAllRows: true },
  );
  const found = new Map(used.map((row): [RowKey, StoredRow[]] => [keyOfTrained(row), []]));
  const rows: NewSamples['rows'] = [];
  for await (const row of source.storedRows(context.progress).rows) {
    if (row.values.subarray(anchors.length).every(Number.isNaN)) continue;
    rows.push({ gene: row.gene, label: row.labels[0] });
    found.get(keyOfRow(rows.at(-1)!))?.push({ ...row, values: row.values.slice() });
  }
  function valuesOf(row: TrainedRow): Float64Array | null {
    const probes = found.get(keyOfTrained(row))!;
    if (probes.length === 0) return null;
    if (source.dataset.valueKind === 'COUNTS') return sumRows(probes).values;
    const same = probes.filter(({ labels }) => labels[0] === row.labels[0]);
    const candidates = same.length > 0 ? same : probes;
    return anchors.length > 0
      ? highestRow(candidates, indexes(anchors.length)).values
      : highestInEachSample(candidates);
  }
  const keys = new Set(rows.map(keyOfRow));
  return {
    dataset: source.dataset,
    rows,
    offeredGenes: trained.length,
    sharedGenes: trained.filter((row) => keys.has(keyOfTrained(row))).length,
    features: features.map((pair) => {
      const [first, second] = pair.rows.map(valuesOf);
      return first && second && comparePair(first, second).subarray(anchors.length);
    }),
    landmarks: [],
  };
}
