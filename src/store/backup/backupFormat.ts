// A backup is a gzip stream, whose checksum shows any damage. It holds a signature and then parts: a manifest in JSON,
// and each of its tables in PostgreSQL's binary COPY format. A part is a series of pieces, each behind its length as
// four big-endian bytes, and ends with an empty piece. It holds no SQL; tables are made by the program's migrations.
import { OntomicsError } from '../../base/OntomicsError.js';
import type { MigrationRecord } from '../migrations.js';

export const SIGNATURE = Buffer.from('Ontomics backup, format 1\n');
const LENGTH_BYTES = 4;

export interface TableEntry {
  name: string;
  columns: string[];
  /** The last number given out, for each column that has a sequence and has used it. */
  sequences: Record<string, number>;
}

export interface Manifest {
  programVersion: string;
  createdAt: string;
  migrations: MigrationRecord[];
  tables: TableEntry[];
}

export function damagedBackup(cause: string): OntomicsError {
  return new OntomicsError('BAD_FILE', `The backup is damaged or incomplete (${cause}). Nothing was restored.`);
}

export async function* encodePart(pieces: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const piece of pieces) {
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32BE(piece.length);
    yield Buffer.concat([length, piece]);
  }
  yield Buffer.alloc(LENGTH_BYTES);
}

/** Takes a decompressed backup apart, holding one chunk of it at a time. */
export class PartReader {
  private chunk: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  async hasSignature(): Promise<boolean> {
    return SIGNATURE.equals(await this.read(SIGNATURE.length));
  }

  async *part(): AsyncGenerator<Buffer> {
    for (;;) {
      const length = (await this.read(LENGTH_BYTES)).readUInt32BE();
      if (length === 0) return;
      yield* this.take(length);
    }
  }

  /** Reads to the end, where gzip checks all that came before. */
  async finish(): Promise<void> {
    if (this.chunk.length > 0 || !(await this.chunks.next()).done) throw damagedBackup('it goes on past its end');
  }

  private async read(length: number): Promise<Buffer> {
    const pieces = [];
    for await (const piece of this.take(length)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  private async *take(length: number): AsyncGenerator<Buffer> {
    for (let left = length; left > 0;) {
      if (this.chunk.length === 0) {
        const next = await this.chunks.next();
        if (next.done) throw damagedBackup('it ends too soon');
        this.chunk = next.value;
      }
      const piece = this.chunk.subarray(0, left);
      this.chunk = this.chunk.subarray(piece.length);
      left -= piece.length;
      yield piece;
    }
  }
}
