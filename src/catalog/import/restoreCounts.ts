import type { Restoration } from '../../formats/LoggedCounts.js';
import { RunningSums } from '../../methods/statistics/RunningSums.js';
import { type BlockLayout, BlockWriter } from '../../store/matrixBlocks.js';
import type { Database } from '../../store/Store.js';

/** A dataset's rows as this transaction sees them. With `consumes`, each block is deleted once it has been read. */
export async function* storedRows(
  db: Database,
  { id: datasetId, rowCount, rowsPerBlock, sampleCount }: BlockLayout,
  { consumes = false } = {},
): AsyncGenerator<Float64Array> {
  for (let position = 0; position * rowsPerBlock < rowCount; position++) {
    const where = { datasetId_position: { datasetId, position } };
    const block = await (consumes ? db.matrixBlock.delete({ where }) : db.matrixBlock.findUniqueOrThrow({ where }));
    const { buffer } = new Uint8Array(block.values);
    const values = new Float64Array(block.bytesPerValue === 8 ? new Float64Array(buffer) : new Float32Array(buffer));
    for (let start = 0; start < values.length; start += sampleCount) yield values.subarray(start, start + sampleCount);
  }
}

/** Replaces a dataset's stored logarithms by their counts. Returns the digest of those, and each sample's total. */
export async function restoreCounts(
  db: Database,
  dataset: BlockLayout,
  { restore }: Restoration,
): Promise<{ values: string; totals: Float64Array }> {
  const writer = new BlockWriter(db, dataset);
  const sums = new RunningSums(dataset.sampleCount);
  for await (const row of storedRows(db, dataset, { consumes: true })) {
    const counts = row.map(restore);
    sums.add(counts);
    await writer.add(counts);
  }
  return { values: await writer.finish(), totals: sums.totals() };
}

export function describeRestoration({ formula }: Restoration): string {
  return `The values were ${formula}. They were turned back into counts, so that tests allow for library sizes.`;
}
