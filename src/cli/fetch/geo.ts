// Where GEO keeps its files and records.
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { LineSplitter } from '../../formats/text/LineSplitter.js';
import { readBytes } from '../../formats/text/readBytes.js';
import type { Downloader } from './Downloader.js';

const SITE = 'https://www.ncbi.nlm.nih.gov/geo';

/** Accessions are grouped by the thousand: GSE42872 is in GSE42nnn, and GPL96 in GPLnnn. */
function folderOf(kind: 'series' | 'platforms', accession: string): string {
  return `https://ftp.ncbi.nlm.nih.gov/geo/${kind}/${accession.replace(/\d{1,3}$/, 'nnn')}/${accession}`;
}

function recordOf(platform: string, view: 'brief' | 'data'): string {
  return `${SITE}/query/acc.cgi?acc=${platform}&targ=self&form=text&view=${view}`;
}

export const pageOf = (series: string): string => `${SITE}/query/acc.cgi?acc=${series}`;

export interface SeriesFile {
  /** `GSE42872`, or for one of several platforms `GSE781-GPL96`. */
  stem: string;
  platform?: string;
  name: string;
  url: string;
}

/** A series has one matrix for each of its platforms. */
export async function listSeriesFiles(downloader: Downloader, series: string): Promise<SeriesFile[]> {
  const folder = `${folderOf('series', series)}/matrix/`;
  const listing = (await downloader.text(folder)) ?? '';
  const matches = listing.matchAll(new RegExp(`(${series}(?:-(GPL\\d+))?)_series_matrix\\.txt\\.gz`, 'g'));
  const files = new Map(
    [...matches].map(([name, stem, platform]) => [name, { stem, platform, name, url: folder + name }]),
  );
  if (files.size === 0 && /captcha/i.test(listing)) throw downloader.webPage(folder, 'a list of files');
  if (files.size === 0) throw downloader.absent(`GEO has no public series ${series}`, folder);
  return [...files.values()];
}

export async function platformTitle(downloader: Downloader, platform: string): Promise<string | undefined> {
  return /^!Platform_title = (.*)$/m.exec((await downloader.text(recordOf(platform, 'brief'))) ?? '')?.[1];
}

/** The platform that a series matrix or a platform's record names, and whether its table has a row. */
export async function peekInto(path: string): Promise<{ platform?: string; hasRows: boolean }> {
  const file = { name: basename(path), mayHaveStrayBytes: true, open: () => createReadStream(path) };
  let platform: string | undefined;
  let tableLines: number | null = null;
  const splitter = new LineSplitter(file);
  for await (const chunk of readBytes(file)) {
    for (const { text } of splitter.split(chunk)) {
      platform ??= /^!Sample_platform_id\t"?(GPL\d+)/.exec(text)?.[1];
      if (/^!\w+_table_begin/i.test(text)) tableLines = 0;
      else if (tableLines !== null && /^[^!]/.test(text) && ++tableLines > 1) return { platform, hasRows: true };
    }
  }
  return { platform, hasRows: false };
}

/** GEO's own mapping of a platform's probes to Entrez genes, else its submitter's table, else null. */
export async function downloadProbeMap(downloader: Downloader, platform: string): Promise<string | null> {
  const annotation = `${platform}.annot.gz`;
  const path =
    (await downloader.file(`${folderOf('platforms', platform)}/annot/${annotation}`, annotation)) ??
    (await downloader.requiredFile(
      recordOf(platform, 'data'),
      `${platform}.txt`,
      `GEO has no platform ${platform}, which --no-probes does without`,
    ));
  return (await peekInto(path)).hasRows ? path : null;
}

/** The genomes on which NCBI counts the reads of human and mouse series. */
const ASSEMBLIES = ['GRCh38.p13', 'GRCm39'];

/** The counts by Entrez gene that NCBI computes for many RNA-seq series, or null. GEO's page of downloads is for people only. */
export async function downloadCounts(downloader: Downloader, series: string): Promise<string | null> {
  for (const assembly of ASSEMBLIES) {
    const name = `${series}_raw_counts_${assembly}_NCBI.tsv.gz`;
    // The first is the form that NCBI exempts from its CAPTCHA; the second is that of GEO's own links.
    for (const type of ['', 'type=rnaseq_counts&']) {
      const path = await downloader.file(`${SITE}/download/?${type}acc=${series}&format=file&file=${name}`, name);
      if (path) return path;
    }
  }
  return null;
}
