import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

interface Notice {
  url: string;
  instance: string;
  ownerKey: string;
}

const noticePath = (dataFolder: string): string => join(dataFolder, 'server.json');

/** Tells the owner's commands that a server is running on this folder. Returns what takes the notice down. */
export async function postServerNotice(
  dataFolder: string,
  { url, instance, ownerKey }: Notice,
): Promise<() => Promise<void>> {
  const takeDown = (): Promise<void> => rm(noticePath(dataFolder), { force: true });
  // Only a new file gets the mode, and the folder itself may be one that others can read.
  await takeDown();
  await writeFile(noticePath(dataFolder), JSON.stringify({ url, instance, ownerKey }), { mode: 0o600, flag: 'wx' });
  return takeDown;
}

/** The server that is running on this folder. A killed one leaves its notice, so it is asked. */
export async function findServer(dataFolder: string): Promise<Notice | null> {
  try {
    const notice = JSON.parse(await readFile(noticePath(dataFolder), 'utf8')) as Notice;
    const health = await fetch(`${notice.url}/healthz`, { signal: AbortSignal.timeout(10_000) });
    return ((await health.json()) as Notice).instance === notice.instance ? notice : null;
  } catch {
    return null;
  }
}
