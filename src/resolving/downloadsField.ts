import type { Download } from '../downloads/Download.js';

/** With the public id of what it belongs to. */
export type DownloadModel = Download & { owner: string };

export function downloadsField<Owner>(
  downloadsOf: (owner: Owner) => Download[],
  publicIdOf: (owner: NoInfer<Owner>) => string,
): (owner: Owner) => DownloadModel[] {
  return (owner) => downloadsOf(owner).map((download) => ({ ...download, owner: publicIdOf(owner) }));
}
