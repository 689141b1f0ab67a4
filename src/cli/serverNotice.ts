import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { proofOfSecret } from '../store/secrets.js';

interface Notice {
  url: string;
  ownerKey: string;
}

const noticePath = (dataFolder: string): string => join(dataFolder, 'server.json');

/** Tells the owner's commands that a server is running on this folder. Returns what takes the notice down. */
export async function postServerNotice(dataFolder: string, { url, ownerKey }: Notice): Promise<() => Promise<void>> {
  const takeDown = (): Promise<void> => rm(noticePath(dataFolder), { force: true });
  // Only a new file gets the mode, and the folder itself may be one that others can read.
  await takeDown();
  await writeFile(noticePath(dataFolder), JSON.stringify({ url, ownerKey }), { mode: 0o600, flag: 'wx' });
  return takeDown;
}

/**
 * The server that is running on this folder. A killed one leaves its notice, and another account may then take its
 * port, so it must prove itself before it is sent anything.
 */
export async function findServer(dataFolder: string): Promise<Notice | null> {
  try {
    const notice = JSON.parse(await readFile(noticePath(dataFolder), 'utf8')) as Notice;
    const challenge = randomUUID();
    const health = await fetch(`${notice.url}/healthz?challenge=${challenge}`, { signal: AbortSignal.timeout(10_000) });
    const { proof } = (await health.json()) as { proof?: string };
    return proof === proofOfSecret(notice.ownerKey, challenge) ? notice : null;
  } catch {
    return null;
  }
}
