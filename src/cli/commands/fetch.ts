import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { unknownName } from '../../base/wording.js';
import { print, printJson } from '../../terminal/output.js';
import { cleanup } from '../Cleanup.js';
import { connect } from '../connect.js';
import { Downloader } from '../fetch/Downloader.js';
import { type Fetched, Fetcher } from '../fetch/Fetcher.js';
import { fetchOntology, fetchOrganism, fetchOrthologues, type GoOptions, RELEASE_DATE } from '../fetch/fetchGo.js';
import { fetchSeries, type SeriesOptions } from '../fetch/fetchSeries.js';
import { ORGANISMS } from '../fetch/organisms.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

interface FetchOptions extends StoreOptions, GoOptions, SeriesOptions {
  mirror?: string;
  keep?: string;
  json?: boolean;
}

const SERIES = /^GSE[1-9]\d*$/i;

function matching(pattern: RegExp, example: string): (text: string) => string {
  return (text) => {
    if (!pattern.test(text)) throw new InvalidArgumentError(`It must have the form ${example}.`);
    return text;
  };
}

function fetchOf(what: string, options: FetchOptions): (fetcher: Fetcher) => Promise<void> {
  const word = what.toLowerCase();
  const platform = options.platform?.toUpperCase();
  if (SERIES.test(what)) return (fetcher) => fetchSeries(fetcher, what.toUpperCase(), { ...options, platform });
  if (word === 'go') return (fetcher) => fetchOntology(fetcher, options);
  if (ORGANISMS.has(word)) return (fetcher) => fetchOrganism(fetcher, word, options);
  const [, carried] = /^(.+)-orthologu?e?s$/.exec(word) ?? [];
  if (ORGANISMS.has(carried)) return (fetcher) => fetchOrthologues(fetcher, carried, options);
  requireInput(
    !/^G(SM|PL|DS)\d+$/i.test(what),
    `${what} is no series. Its page at GEO names the series, GSE…, to fetch.`,
  );
  throw unknownName('source', what, ['go', ...ORGANISMS.keys(), 'mouse-orthologues', 'GSE<number>']);
}

/** An option that would have no effect is a mistake. */
function refuseUnusedOptions(sources: string[], { name, release, probes, ...options }: FetchOptions): void {
  const seriesCount = sources.filter((what) => SERIES.test(what)).length;
  const { platform, probeColumn, study, subject, values } = options;
  requireInput(name === undefined || sources.length === 1, '--name names one thing; fetch each by itself.');
  requireInput(!release || seriesCount < sources.length, '--release is for GO and its annotations.');
  requireInput(
    seriesCount > 0 || (probes && !(platform ?? probeColumn ?? study ?? subject ?? values)),
    '--platform, --probe-column, --no-probes, --study, --subject and --values are for a GEO series.',
  );
}

async function downloadFolder(keep?: string): Promise<string> {
  if (keep !== undefined) return mkdir(keep, { recursive: true }).then(() => keep);
  const folder = await mkdtemp(join(tmpdir(), 'ontomics-fetch-'));
  cleanup.add(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

async function runFetch(sources: string[], options: FetchOptions): Promise<void> {
  const fetches = sources.map((what) => fetchOf(what, options));
  refuseUnusedOptions(sources, options);
  const { client } = await connect(options);
  const all: Fetched[] = [];
  const fetcher = new Fetcher(new Downloader(await downloadFolder(options.keep), options.mirror), client, (fetched) => {
    all.push(fetched);
    if (!options.json) print(fetched.summary, ...fetched.notes.map((note) => `- ${note}`));
  });
  for (const fetch of fetches) await fetch(fetcher);
  if (options.json) printJson(all);
}

export function addFetchCommands(program: Command): void {
  storeCommand(program, 'fetch', "download and import GO, an organism's annotations or orthologues, or a GEO series")
    .argument(
      '<source...>',
      `go, a series such as GSE42872, or one of ${[...ORGANISMS.keys()].join(', ')}; any of these with -orthologues`,
    )
    .option('--name <name>', 'the name to store it under (default: with its release or platform)')
    .option('--release <date>', 'a GO release (default: the current one)', matching(RELEASE_DATE, '2026-08-05'))
    .option('--platform <accession>', "which of a series' platforms", matching(/^GPL\d+$/i, 'GPL570'))
    .option('--probe-column <name>', "the platform's column of genes")
    .option('--no-probes', "leave out the platform's probe map")
    .addOption(new Option('--values <kind>', "the kind of a series' values").choices(['counts', 'linear', 'log']))
    .option('--study <name>', 'the study to put a series in (default: its accession)')
    .option('--subject <attribute>', 'the attribute that tells which samples come from one subject')
    .option('--keep <dir>', 'keep the downloaded files in this folder')
    .option(
      '--mirror <url>',
      'get https://HOST/PATH from URL/HOST/PATH',
      matching(/^https?:\/\/[^@?#\s]+$/i, 'https://mirror.example/public'),
    )
    .option('--json', 'print what was stored as JSON')
    .action(runFetch);
}
