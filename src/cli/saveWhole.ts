import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { requireInput } from '../base/requireInput.js';
import { cleanup } from './Cleanup.js';

/** Gives a file its name only once its last byte has come, so that a failure leaves neither a part nor a loss. */
export async function saveWhole(bytes: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  const existing = await stat(path).catch(() => null);
  requireInput(!existing?.isDirectory(), `Cannot write ${path}: it is a folder.`);
  // A pipe or a device, such as /dev/null, must be written to and not replaced.
  if (existing && !existing.isFile()) return pipeline(bytes, createWriteStream(path));
  const target = existing ? await realpath(path) : path;
  const part = `${target}.${process.pid}.part`;
  cleanup.add(() => rm(part, { force: true }));
  await pipeline(bytes, createWriteStream(part, { mode: existing?.mode }));
  await rename(part, target);
}
