import { createHash } from 'node:crypto';
import { OntomicsError } from '../base/OntomicsError.js';
import type { InputFile } from '../formats/InputFile.js';
import { deleteInSteps } from './disk/deleteInSteps.js';
import { sql, type Sql } from './pagedList.js';
import { readBytes } from './readBytes.js';
import type { Database, Store } from './Store.js';

const CHUNK_BYTES = 2 ** 20;
const CHUNKS_PER_STEP = 8;
/** While one waits for the disk, the database takes in the other, and the next arrives. */
const CHUNKS_AT_ONCE = 2;
export const MAX_UPLOAD_BYTES = 16 * 2 ** 30;

export interface StoredUpload {
  id: string;
  name: string;
  /** SHA-256 of the bytes as they were sent. */
  digest: string;
  chunkCount: number;
}

export function refuseLargeUpload(size: number): void {
  if (size > MAX_UPLOAD_BYTES) {
    throw new OntomicsError('TOO_LARGE', `A file may have at most ${MAX_UPLOAD_BYTES / 2 ** 30} GiB; gzip it first.`);
  }
}

async function* inChunks(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer<ArrayBuffer>> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of bytes) {
    pieces.push(piece);
    size += piece.length;
    if (size >= CHUNK_BYTES) {
      yield Buffer.concat(pieces);
      pieces = [];
      size = 0;
    }
  }
  if (size > 0) yield Buffer.concat(pieces);
}

export async function saveUpload(
  { db, pool, disk }: Store,
  name: string,
  bytes: AsyncIterable<Uint8Array>,
): Promise<StoredUpload> {
  const { id } = await db.upload.create({ data: { name } });
  const hash = createHash('sha256');
  let position = 0;
  let size = 0;
  const writing: Promise<unknown>[] = [];
  try {
    for await (const chunk of inChunks(bytes)) {
      refuseLargeUpload((size += chunk.length));
      await disk.requireRoom();
      hash.update(chunk);
      if (writing.length === CHUNKS_AT_ONCE) await writing.shift();
      const insert = 'INSERT INTO "UploadChunk" ("uploadId", position, bytes) VALUES ($1, $2, $3)';
      writing.push(pool.query(insert, [id, position++, chunk]));
      // A failure is thrown in its turn; until then it must not count as unhandled.
      writing.at(-1)!.catch(() => undefined);
    }
    await Promise.all(writing);
  } catch (error) {
    await Promise.allSettled(writing);
    // Should this fail too, the upload expires.
    await deleteUpload(db, id).catch(() => undefined);
    throw error;
  }
  const digest = hash.digest('hex');
  await db.upload.update({ where: { id }, data: { digest, chunkCount: position } });
  return { id, name, digest, chunkCount: position };
}

export async function requireUploads(db: Database, ids: string[]): Promise<StoredUpload[]> {
  const uploads = new Map((await db.upload.findMany({ where: { id: { in: ids } } })).map((one) => [one.id, one]));
  return ids.map((id) => {
    const upload = uploads.get(id);
    if (!upload?.digest) {
      throw new OntomicsError(
        'NOT_FOUND',
        `There is no upload "${id}". Send the file to /uploads; it is kept for a day.`,
      );
    }
    return { ...upload, digest: upload.digest };
  });
}

export function uploadedFile(store: Store, upload: StoredUpload, onRead?: (fraction: number) => void): InputFile {
  return {
    name: upload.name,
    async *open() {
      for (let position = 0; position < upload.chunkCount; position++) {
        const bytes = await readBytes(
          store.pool,
          `SELECT bytes FROM "UploadChunk" WHERE "uploadId" = '${upload.id}' AND position = ${position}`,
        );
        if (!bytes) throw new OntomicsError('NOT_FOUND', `The upload of ${upload.name} was deleted.`);
        onRead?.(position / upload.chunkCount);
        yield bytes;
      }
    },
  };
}

export async function deleteUpload(db: Database, id: string): Promise<void> {
  await deleteInSteps(db, sql`"UploadChunk"`, sql`"uploadId" = ${id}`, CHUNKS_PER_STEP);
  await db.upload.deleteMany({ where: { id } });
}

/** Whether the `Upload` u is a file of an `Import` i whose `Task` t meets the condition. */
function isFileOf(condition: Sql): Sql {
  return sql`EXISTS (SELECT FROM "Import" i JOIN "Task" t USING (id) WHERE ${condition} AND u.id = ANY(i.uploads))`;
}

async function deleteUnneededUploads(db: Database, condition: Sql): Promise<void> {
  const uploads = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Upload" u WHERE ${condition} AND NOT ${isFileOf(sql`t.status IN ('QUEUED', 'RUNNING')`)}`;
  for (const { id } of uploads) await deleteUpload(db, id);
}

/** Deletes the uploads that have been imported, ahead of their time. */
export function deleteImportedUploads(db: Database): Promise<void> {
  return deleteUnneededUploads(db, isFileOf(sql`t.status = 'SUCCEEDED' AND i.kind <> 'PREVIEW'`));
}

/** Deletes the uploads older than a day that no unfinished import needs, and the previews of that age. */
export async function deleteExpiredUploads(db: Database): Promise<void> {
  await db.$executeRaw`
    DELETE FROM "Task" t USING "Import" i
    WHERE i.id = t.id AND i.kind = 'PREVIEW' AND t."finishedAt" < now() - interval '1 day'`;
  await deleteUnneededUploads(db, sql`u."createdAt" < now() - interval '1 day'`);
}
