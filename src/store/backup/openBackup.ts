import { pipeline, type Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { OntomicsError } from '../../base/OntomicsError.js';
import { damagedBackup, type Manifest, PartReader } from './backupFormat.js';

export interface Backup {
  manifest: Manifest;
  /** At the first table. */
  reader: PartReader;
  /** Does work on it. Damage may make that fail long before the checksum is reached, and is then named as the cause. */
  use<Result>(work: () => Result | Promise<Result>): Promise<Result>;
}

async function* decompress(input: Readable, onDamage: (damage: Error) => void): AsyncGenerator<Buffer> {
  try {
    yield* pipeline(input, createGunzip({ chunkSize: 2 ** 18 }), () => undefined);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    const damage = damagedBackup(message);
    onDamage(damage);
    throw damage;
  }
}

/** Reads a backup's manifest. */
export async function openBackup(input: Readable): Promise<Backup> {
  // Work that has already failed may have a read under way, which then takes the checksum's error with it.
  let damage: Error | undefined;
  const chunks = decompress(input, (found) => (damage = found));
  const reader = new PartReader(chunks);
  const isBackup = await reader.hasSignature().catch((error: unknown) => {
    if (!(error instanceof OntomicsError)) throw error;
  });
  if (!isBackup) {
    throw new OntomicsError(
      'BAD_FILE',
      'This is not a file that `ontomics backup` wrote, or it is damaged. Nothing was restored.',
    );
  }
  const manifest = await json(reader.part()).catch((error: unknown) => {
    throw error instanceof SyntaxError ? damagedBackup('its list of contents cannot be read') : error;
  });
  const use: Backup['use'] = async (work) => {
    try {
      return await work();
    } catch (error) {
      while (!(await chunks.next()).done);
      throw damage ?? error;
    }
  };
  return { manifest: manifest as Manifest, reader, use };
}
