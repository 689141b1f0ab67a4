import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

interface Notice {
  url: string;
  instance: string;
}

const noticePath = (dataFolder: string): string => join(dataFolder, 'server.json');

/** Tells commands that a server is running on this folder. Returns what takes the notice down. */
export async function postServerNotice(dataFolder: string, { url, instance }: Notice): Promise<() => Promise<void>> {
  await writeFile(noticePath(dataFolder), JSON.stringify({ url, instance }));
  return () => rm(noticePath(dataFolder), { force: true });
}

/** The address of the server that is running on this folder. A killed one leaves its notice, so it is asked. */
export async function findServer(dataFolder: string): Promise<string | null> {
  try {
    const { url, instance } = JSON.parse(await readFile(noticePath(dataFolder), 'utf8')) as Notice;
    const health = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(3000) });
    return ((await health.json()) as Notice).instance === instance ? url : null;
  } catch {
    return null;
  }
}
