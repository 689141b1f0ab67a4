import { findGeneSet } from '../../analyses/common/publicGeneSets.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { keyOf, publicId } from '../../base/publicIds.js';
import { inWords, quote, unknownName } from '../../base/wording.js';
import { annotationDownloads } from '../../downloads/annotationDownloads.js';
import { collectionDownloads, datasetDownloads } from '../../downloads/catalogDownloads.js';
import type { Download } from '../../downloads/Download.js';
import { loadRun } from '../../downloads/runRecords.js';
import type { DownloadFormat } from '../../generated/graphql.js';
import type { Database } from '../../store/Store.js';
import { makeTitles } from '../titles/makeTitles.js';
import { geneSetDownloads, runDownloads } from './runDownloads.js';

/** The parts of a download's address. */
export interface DownloadRequest {
  /** The public id of what it belongs to. */
  owner: string;
  name: string;
  ending: string;
}

export interface FoundDownload {
  download: Download;
  format: DownloadFormat;
  /** What its owner is called in a file's name. */
  stem: string;
}

interface Owner {
  stem: string;
  downloads: Download[];
}

const TITLE_CHARACTERS = 80;

async function findRun(db: Database, id: number): Promise<Owner | null> {
  const run = await db.run.findUnique({
    where: { id },
    include: { task: true, dataset: { select: { valueKind: true } } },
  });
  if (!run) return null;
  const [owner, { status }] = [publicId('run', id), run.task];
  if (status !== 'SUCCEEDED') {
    throw new OntomicsError('NOT_FOUND', `The run "${owner}" has no result: its status is ${status}.`);
  }
  const title = run.givenTitle ?? (await makeTitles(db, [id]))[0];
  const stem = [[...title].slice(0, TITLE_CHARACTERS).join(''), inWords(run.analysis), owner].join(' ');
  return { stem, downloads: runDownloads({ ...run, status }, run.dataset) };
}

function namedOwner<Stored extends { name: string }>(
  stored: Stored | null,
  downloadsOf: (stored: Stored) => Download[],
): Owner | null {
  return stored && { stem: stored.name, downloads: downloadsOf(stored) };
}

async function findOwner(db: Database, owner: string): Promise<Owner | null> {
  const [kind] = owner.split('_');
  const key = /^[a-z]+$/.test(kind) ? keyOf(kind, owner) : null;
  if (key?.length === 1) {
    const query = { where: { id: key[0] } };
    if (kind === 'run') return findRun(db, key[0]);
    if (kind === 'dataset') return namedOwner(await db.dataset.findUnique(query), datasetDownloads);
    if (kind === 'collection') return namedOwner(await db.collection.findUnique(query), collectionDownloads);
    if (kind === 'annotations') return namedOwner(await db.annotationSet.findUnique(query), annotationDownloads);
  }
  const set = await findGeneSet(db, owner);
  return set && { stem: owner, downloads: geneSetDownloads(await loadRun(db, set.runId), set) };
}

export async function requireOwner(db: Database, owner: string): Promise<Owner> {
  const found = await findOwner(db, owner);
  if (!found) throw new OntomicsError('NOT_FOUND', `Nothing with downloads has the id ${quote(owner)}.`);
  return found;
}

export async function findDownload(db: Database, { owner, name, ending }: DownloadRequest): Promise<FoundDownload> {
  const found = await requireOwner(db, owner);
  const download = found.downloads.find((offered) => offered.name === name);
  const names = found.downloads.map((offered) => offered.name);
  if (!download) throw unknownName(`download of ${owner} named`, name, names, 'NOT_FOUND');
  const format = download.formats.find((available) => available === ending.toUpperCase());
  if (!format) throw unknownName(`format of "${name}" named`, ending, download.formats.map(inWords), 'NOT_FOUND');
  return { download, format, stem: found.stem };
}
