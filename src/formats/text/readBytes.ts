import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { refuseExpansion } from '../refuseExcess.js';

/** Enough for every signature; that of tar is the furthest in. */
const HEAD_BYTES = 512;

/** The content of a file, unpacked if it is gzipped. The first chunk is long enough to tell a binary format by. */
export async function* readBytes(file: InputFile): AsyncGenerator<Buffer> {
  const chunks = withWholeHead(file.open());
  try {
    const first = await chunks.next();
    if (first.done) return;
    const all = prepend(first.value, chunks);
    yield* first.value[0] === 0x1f && first.value[1] === 0x8b ? withWholeHead(gunzip(file, all)) : all;
  } finally {
    await chunks.return(undefined);
  }
}

/** The start of a file's content; empty if the file is. */
export async function readHead(file: InputFile): Promise<Buffer> {
  for await (const chunk of readBytes(file)) return chunk;
  return Buffer.alloc(0);
}

async function* prepend(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

async function* withWholeHead(source: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let head: Buffer | null = Buffer.alloc(0);
  for await (const chunk of source) {
    if (head === null) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
      continue;
    }
    head = Buffer.concat([head, chunk]);
    if (head.length >= HEAD_BYTES) {
      yield head;
      head = null;
    }
  }
  if (head?.length) yield head;
}

async function* gunzip(file: InputFile, packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const unpacker = createGunzip({ chunkSize: 2 ** 17 });
  let unpacked = 0;
  try {
    // The callback has nothing to do: a failure anywhere in the pipeline also ends the iteration.
    const chunks: AsyncIterable<Buffer> = pipeline(Readable.from(packed, { objectMode: false }), unpacker, () => {});
    for await (const chunk of chunks) {
      refuseExpansion(file, { packed: unpacker.bytesWritten, unpacked: (unpacked += chunk.length) });
      yield chunk;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'Z_BUF_ERROR' && code !== 'Z_DATA_ERROR') throw error;
    const cause = code === 'Z_BUF_ERROR' ? 'ends early, so the file was cut short' : 'is damaged';
    throw new FormatError(file, `The gzip data ${cause}. Download or copy the file again.`);
  }
}
