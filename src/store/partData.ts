// What the parts of a run hand on to each other. It goes through the database, so that workers need no shared disk.
import { OntomicsError } from '../base/OntomicsError.js';
import type { PartRole } from '../generated/prisma/client.js';
import { readBytes } from './readBytes.js';
import { deserialize, serialize } from './serialization.js';
import { connectionOf, type Database, diskOf, type Store } from './Store.js';

const CHUNK_BYTES = 4 * 2 ** 20;

export interface PartDatum {
  taskId: number;
  role: PartRole;
}

export async function writePartData(transaction: Database, { taskId, role }: PartDatum, value: unknown): Promise<void> {
  const bytes = serialize(value);
  for (let position = 0; position * CHUNK_BYTES < bytes.length; position++) {
    await diskOf(transaction).requireRoom();
    await connectionOf(transaction).query(
      'INSERT INTO "PartChunk" ("taskId", role, position, bytes) VALUES ($1, $2, $3, $4)',
      [taskId, role, position, bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES)],
    );
  }
}

export async function readPartData({ db, pool }: Store, { taskId, role }: PartDatum): Promise<unknown> {
  const [{ size }] = await db.$queryRaw<{ size: number | null }[]>`
    SELECT sum(length(bytes))::float AS size FROM "PartChunk" WHERE "taskId" = ${taskId} AND role = ${role}::"PartRole"`;
  const gone = new OntomicsError('NOT_FOUND', 'The run was cancelled or deleted.');
  if (size === null) throw gone;
  const bytes = Buffer.allocUnsafe(size);
  for (let position = 0; position * CHUNK_BYTES < size; position++) {
    const chunk = await readBytes(
      pool,
      `SELECT bytes FROM "PartChunk" WHERE "taskId" = ${taskId} AND role = '${role}' AND position = ${position}`,
    );
    if (!chunk) throw gone;
    chunk.copy(bytes, position * CHUNK_BYTES);
  }
  return deserialize(bytes);
}
