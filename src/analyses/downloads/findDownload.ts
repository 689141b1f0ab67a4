import type { DownloadFormat } from '../../generated/graphql.js';
import { OntomicsError } from '../../OntomicsError.js';
import { keyOf } from '../../publicIds.js';
import type { Database } from '../../store/Store.js';
import { inWords, quote, unknownName } from '../../wording.js';
import { findGeneSet, type PublicGeneSet } from '../common/geneSets.js';
import { biclusterDownloads } from './biclusteringDownloads.js';
import { collectionDownloads, datasetDownloads } from './catalogDownloads.js';
import type { Download } from './Download.js';
import { subsetDownloads } from './forestDownloads.js';
import { subclassDownloads } from './preclusteringDownloads.js';
import { runDownloads } from './runDownloads.js';

/** The parts of a download's address. */
export interface DownloadRequest {
  /** The public id of a run, a gene set, a dataset or a collection. */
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

function geneSetDownloads(set: PublicGeneSet): Download[] {
  if (set.type === 'Subclass') return subclassDownloads(set);
  return set.type === 'Bicluster' ? biclusterDownloads(set) : subsetDownloads(set);
}

async function findOwner(db: Database, owner: string): Promise<{ stem: string; downloads: Download[] } | null> {
  const idAs = (kind: string): { where: { id: number } } | null => {
    const key = keyOf(kind, owner);
    return key?.length === 1 ? { where: { id: key[0] } } : null;
  };
  const [asRun, asDataset, asCollection] = ['run', 'dataset', 'collection'].map(idAs);
  if (asRun) {
    const run = await db.run.findUnique({ ...asRun, include: { task: true, dataset: { select: { name: true } } } });
    if (!run) return null;
    const { status } = run.task;
    if (status !== 'SUCCEEDED') {
      throw new OntomicsError('NOT_FOUND', `The run "${owner}" has no result: its status is ${status}.`);
    }
    const stem = [run.dataset?.name, inWords(run.analysis), owner].filter(Boolean).join(' ');
    return { stem, downloads: runDownloads({ ...run, status }) };
  }
  if (asDataset) {
    const dataset = await db.dataset.findUnique(asDataset);
    return dataset && { stem: dataset.name, downloads: datasetDownloads(dataset) };
  }
  if (asCollection) {
    const collection = await db.collection.findUnique(asCollection);
    return collection && { stem: collection.name, downloads: collectionDownloads(collection) };
  }
  const set = await findGeneSet(db, owner);
  return set && { stem: owner, downloads: geneSetDownloads(set) };
}

export async function findDownload(db: Database, { owner, name, ending }: DownloadRequest): Promise<FoundDownload> {
  const found = await findOwner(db, owner);
  if (!found) throw new OntomicsError('NOT_FOUND', `There is no run, gene set, dataset or collection ${quote(owner)}.`);
  const download = found.downloads.find((own) => own.name === name);
  const names = found.downloads.map((own) => own.name);
  if (!download) throw unknownName(`download of ${owner} named`, name, names, 'NOT_FOUND');
  const format = download.formats.find((own) => own === ending.toUpperCase());
  if (!format) throw unknownName(`format of "${name}" named`, ending, download.formats.map(inWords), 'NOT_FOUND');
  return { download, format, stem: found.stem };
}
