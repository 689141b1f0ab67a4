import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { OntomicsError } from '../base/OntomicsError.js';
import { listed } from '../base/wording.js';
import { printable } from '../terminal/output.js';

export interface DataFile {
  path: string;
  /** With the folders that tell it from the others, since per-sample files often share a name. */
  name: string;
}

/** What downloads and pipelines leave beside their data. */
const NOT_DATA =
  /^(readme|license|md5sum|logs?$)|Log\.(\w+\.)?out$|SJ\.out\.tab$|\.(md5|md|log|parcel|json|html|pdf|png|ba[mi])$/i;

async function filesIn(folder: string, skipped: string[]): Promise<string[]> {
  const paths: string[] = [];
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (/^(\.|~\$|__MACOSX$|Thumbs\.db$)/.test(name)) continue;
    if (NOT_DATA.test(name)) skipped.push(name);
    else paths.push(...((await stat(path)).isDirectory() ? await filesIn(path, skipped) : [path]));
  }
  return paths;
}

/** The given files, and those in the given folders at any depth. */
export async function listDataFiles(given: string[]): Promise<DataFile[]> {
  const skipped: string[] = [];
  const found = new Set<string>();
  for (const path of given) {
    const isFolder = (await stat(path).catch(() => null))?.isDirectory();
    const paths = isFolder ? await filesIn(path, skipped) : [path];
    if (paths.length === 0) throw new OntomicsError('BAD_FILE', `The folder ${path} has no data files.`);
    for (const one of paths) found.add(resolve(one));
  }
  if (skipped.length > 0) console.error(printable(`Left out, as no data: ${listed([...new Set(skipped)], 5)}.`));
  const paths = [...found];
  const areNamesDistinct = new Set(paths.map((path) => basename(path))).size === paths.length;
  const parts = paths.map((path) => path.split(sep));
  const firstDifference = parts[0].findIndex((part, depth) => parts.some((others) => others[depth] !== part));
  return paths.map((path, index) => ({
    path,
    name: areNamesDistinct ? basename(path) : parts[index].slice(firstDifference).join('/'),
  }));
}
