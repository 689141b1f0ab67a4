import { createHash } from 'node:crypto';
import type pg from 'pg';
import { chunks } from '../base/collections.js';
import { OntomicsError } from '../base/OntomicsError.js';
import type { Progress } from '../base/Progress.js';
import type { Dataset } from '../generated/prisma/client.js';
import { deletedMeanwhile } from './databaseErrors.js';
import { readBytes } from './readBytes.js';
import { connectionOf, type Database, diskOf } from './Store.js';

export type BlockLayout = Pick<Dataset, 'id' | 'rowCount' | 'sampleCount' | 'rowsPerBlock'>;

const VALUES_PER_BLOCK = 2 ** 18;

export function rowsPerBlock(sampleCount: number): number {
  return Math.ceil(VALUES_PER_BLOCK / sampleCount);
}

/** A row as it is stored. */
export type StoredValues = Float32Array | Float64Array;

/** A view of bytes that start at a multiple of 8. */
function decode({ buffer, byteOffset, length }: Uint8Array, valueCount: number): StoredValues {
  return new (length === valueCount * 8 ? Float64Array : Float32Array)(buffer as ArrayBuffer, byteOffset, valueCount);
}

/** The values in 32 bits if that is exact, else in 64. */
function encode(values: Float64Array): Float32Array | Float64Array {
  const narrow = new Float32Array(values);
  for (let index = 0; index < values.length; index++) {
    if (narrow[index] !== values[index] && !Number.isNaN(values[index])) return values.slice();
  }
  return narrow;
}

/** Stores a dataset's rows as they arrive. The database takes in one block while the next is filled. */
export class BlockWriter {
  private readonly values: Float64Array;
  private readonly hash = createHash('sha256');
  private filled = 0;
  private position = 0;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly transaction: Database,
    private readonly dataset: Omit<BlockLayout, 'rowCount'>,
  ) {
    this.values = new Float64Array(dataset.rowsPerBlock * dataset.sampleCount);
  }

  async add(row: Float64Array): Promise<void> {
    this.values.set(row, this.filled);
    this.filled += row.length;
    if (this.filled === this.values.length) await this.write();
  }

  /** Returns the digest of all values. */
  async finish(): Promise<string> {
    if (this.filled > 0) await this.write();
    await this.writing;
    return this.hash.digest('hex');
  }

  private async write(): Promise<void> {
    const block = encode(this.values.subarray(0, this.filled));
    this.filled = 0;
    this.hash.update(block);
    await diskOf(this.transaction).requireRoom();
    await this.writing;
    this.writing = connectionOf(this.transaction).query(
      'INSERT INTO "MatrixBlock" ("datasetId", position, "bytesPerValue", "values") VALUES ($1, $2, $3, $4)',
      [this.dataset.id, this.position++, block.BYTES_PER_ELEMENT, Buffer.from(block.buffer)],
    );
    // A failure is thrown by the next write; until then it must not count as unhandled.
    this.writing.catch(() => undefined);
  }
}

/** Each block of a dataset, on a buffer of its own. The database sends one while the last is worked on. */
export async function* streamBlocks(
  pool: pg.Pool,
  { id, rowCount, sampleCount, rowsPerBlock }: BlockLayout,
  progress?: Progress,
): AsyncGenerator<StoredValues> {
  const blockCount = Math.ceil(rowCount / rowsPerBlock);
  const read = (block: number): Promise<Buffer | null> => {
    const bytes = readBytes(
      pool,
      `SELECT "values" FROM "MatrixBlock" WHERE "datasetId" = ${id} AND position = ${block}`,
    );
    // A failure is thrown when the block is needed; until then it must not count as unhandled.
    bytes.catch(() => undefined);
    return bytes;
  };
  for (let block = 0, next = read(0); block < blockCount; block++) {
    const bytes = await next;
    if (!bytes) throw new OntomicsError('NOT_FOUND', 'The dataset was deleted.');
    if (block + 1 < blockCount) next = read(block + 1);
    const rows = Math.min(rowsPerBlock, rowCount - block * rowsPerBlock);
    yield decode(bytes, rows * sampleCount);
    progress?.((block + 1) / blockCount);
  }
}

/** Every row of a dataset, in the file's order. */
export async function* streamRows(
  pool: pg.Pool,
  layout: BlockLayout,
  progress?: Progress,
): AsyncGenerator<StoredValues> {
  const { sampleCount } = layout;
  for await (const block of streamBlocks(pool, layout, progress)) {
    for (let start = 0; start < block.length; start += sampleCount) yield block.subarray(start, start + sampleCount);
  }
}

export interface LabelledRow {
  datasetId: number;
  label: string;
  values: Float64Array;
}

interface RowPlace {
  datasetId: number;
  label: string;
  position: number;
  sampleCount: number;
}

/** Blocks are stored uncompressed, so only these rows are read. */
async function readRowsAt(db: Database, places: RowPlace[]): Promise<LabelledRow[]> {
  const rows = await db.$queryRaw<{ bytes: Uint8Array }[]>`
    SELECT substring(b."values" FROM r.position % d."rowsPerBlock" * d."sampleCount" * b."bytesPerValue" + 1
                                FOR d."sampleCount" * b."bytesPerValue") AS bytes
    FROM unnest(${places.map(({ datasetId }) => datasetId)}::int[], ${places.map(({ position }) => position)}::int[])
           WITH ORDINALITY r("datasetId", position, rank)
    JOIN "Dataset" d ON d.id = r."datasetId"
    JOIN "MatrixBlock" b ON b."datasetId" = d.id AND b.position = r.position / d."rowsPerBlock"
    ORDER BY r.rank`;
  if (rows.length < places.length) throw deletedMeanwhile();
  return places.map(({ datasetId, label, sampleCount }, index) => ({
    datasetId,
    label,
    values: new Float64Array(decode(new Uint8Array(rows[index].bytes), sampleCount)),
  }));
}

/** The rows with these labels, in the file's order. They are read a block's worth at a time, so that others have turns. */
export async function readLabelledRows(db: Database, datasetIds: number[], labels: string[]): Promise<LabelledRow[]> {
  const places = await db.$queryRaw<RowPlace[]>`
    SELECT r."datasetId", r.label, r.position, d."sampleCount"
    FROM "DatasetRow" r JOIN "Dataset" d ON d.id = r."datasetId"
    WHERE r."datasetId" = ANY(${datasetIds}) AND r.label = ANY(${labels})
    ORDER BY r.position`;
  const widest = places.reduce((most, { sampleCount }) => Math.max(most, sampleCount), 1);
  const rows: LabelledRow[][] = [];
  for (const some of chunks(places, rowsPerBlock(widest))) rows.push(await readRowsAt(db, some));
  return rows.flat();
}
