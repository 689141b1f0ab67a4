import type { Download } from '../downloads/Download.js';

/** With the public id of what it belongs to, and its address if that does not follow from its name. */
export type DownloadModel = Pick<Download, 'name' | 'title' | 'formats'> & {
  owner: string;
  file?: { name: string; search: string };
};

export function downloadsField<Owner>(
  downloadsOf: (owner: Owner) => Download[],
  publicIdOf: (owner: NoInfer<Owner>) => string,
): (owner: Owner) => DownloadModel[] {
  return (owner) => downloadsOf(owner).map((download) => ({ ...download, owner: publicIdOf(owner) }));
}
