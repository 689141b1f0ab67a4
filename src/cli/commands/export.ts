import { mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip, type Gzip } from 'node:zlib';
import { type Command, Option } from 'commander';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { inWords, quote, unknownName } from '../../base/wording.js';
import type { Download } from '../../generated/graphql.js';
import { print, printable, table } from '../../terminal/output.js';
import { awaitEnd } from '../awaitEnd.js';
import type { Client } from '../Client.js';
import { connect } from '../connect.js';
import { saveWhole } from '../saveWhole.js';
import type { StoreOptions } from '../storeLocation.js';
import { storeCommand } from './storeCommand.js';

interface ExportOptions extends StoreOptions {
  format?: string;
  output?: string;
  all?: string;
  choose?: string[];
  list?: boolean;
}

type Owner = { id: string; name: string; downloads: Download[] };

const FIGURE_FORMATS = ['svg', 'png'];
const FORMATS = ['tsv', 'csv', 'xlsx', 'gct', 'gmt', 'r', ...FIGURE_FORMATS];
const FILE = '{ name title formats url }';
const DOWNLOADS = `downloads ${FILE}`;

/** Of anything by its id, or of what has a name by that. An unfinished run is waited for. */
async function findDownloads(client: Client, source: string): Promise<Download[]> {
  const found = await client.request<{
    run: (Owner & { status: string }) | null;
    geneSet: Owner | null;
    datasets: Owner[];
    collections: Owner[];
    annotationSets: Owner[];
  }>(
    `query ($id: ID!) {
      run(id: $id) { status ${DOWNLOADS} } geneSet(id: $id) { ${DOWNLOADS} }
      datasets { id name ${DOWNLOADS} } collections { id name ${DOWNLOADS} } annotationSets { id name ${DOWNLOADS} } }`,
    { id: source },
  );
  if (found.run && found.run.status !== 'SUCCEEDED') {
    await awaitEnd(client, 'run', source);
    return findDownloads(client, source);
  }
  const byId = found.run ?? found.geneSet;
  if (byId) return byId.downloads;
  const named = [...found.datasets, ...found.collections, ...found.annotationSets];
  const owners = named.filter(({ id, name }) => source === id || source === name);
  const ids = owners.map(({ id }) => id).join(' or ');
  requireInput(owners.length < 2, `Several things are named "${source}". Give the id of one: ${ids}.`);
  if (owners.length === 1) return owners[0].downloads;
  if (/^[a-z]+(_\d+)+$/.test(source)) {
    throw new OntomicsError(
      'NOT_FOUND',
      `There is no run or gene set "${source}". \`ontomics list runs\` shows the runs.`,
    );
  }
  const names = named.map(({ name }) => name);
  throw unknownName('dataset, collection or annotation set', source, names, 'NOT_FOUND');
}

/** Only a run has any. */
async function findFigures(client: Client, id: string, chosen: string[]): Promise<Download[]> {
  const pairs = chosen.map((choice) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(choice) ?? [];
    requireInput(name, `--choose takes NAME=VALUE, such as term=GO:0006955, and not ${quote(choice)}.`);
    return [name, value] as [string, string];
  });
  const { run } = await client.request<{ run: { figures: Download[] } | null }>(
    `query ($id: ID!, $choices: String!) { run(id: $id) { figures(choices: $choices) ${FILE} } }`,
    { id, choices: String(new URLSearchParams(pairs)) },
  );
  return run?.figures ?? [];
}

/** Listing figures takes a while, so they are among the files only where one may be meant. */
async function findFiles(
  client: Client,
  source: string,
  name: string | undefined,
  { format, list, choose = [] }: ExportOptions,
): Promise<Download[]> {
  const downloads = await findDownloads(client, source);
  if (FIGURE_FORMATS.includes(format ?? '') || (choose.length > 0 && !format)) {
    const figures = await findFigures(client, source, choose);
    requireInput(figures.length > 0, `${quote(source)} has no figures.`);
    return figures;
  }
  requireInput(choose.length === 0, `--choose is for figures, which come as ${FIGURE_FORMATS.join(' or ')}.`);
  const isUnknown = name !== undefined && !downloads.some((offered) => offered.name === name);
  return list || isUnknown ? [...downloads, ...(await findFigures(client, source, []))] : downloads;
}

const formatsOf = ({ formats }: Download): string[] => formats.map(inWords);
const routeOf = ({ url }: Download, format: string): string => url!.replace(/\w+(?=\?|$)/, format);

/** The one of that name, else the first that comes in the format. */
function choose(downloads: Download[], name?: string, format?: string): { download: Download; format: string } {
  const named = downloads.filter((offered) => name === undefined || offered.name === name);
  const names = downloads.map((offered) => offered.name);
  if (named.length === 0) throw unknownName('download', name!, names);
  const download = named.find((offered) => !format || formatsOf(offered).includes(format));
  const others = [...new Set(named.flatMap(formatsOf))].join(', ');
  requireInput(
    download,
    `${name ? `"${name}" does not come` : 'Nothing here comes'} as ${format}. Choose from ${others}.`,
  );
  return { download, format: format ?? formatsOf(download)[0] };
}

async function save(client: Client, route: string, path: string): Promise<void> {
  const folder = await stat(dirname(path)).catch(() => null);
  requireInput(folder?.isDirectory(), `Cannot write ${path}: there is no folder ${dirname(path)}.`);
  const bytes = await client.download(route);
  await saveWhole(/\.gz$/i.test(path) ? Readable.from(bytes).compose<Gzip>(createGzip()) : bytes, path);
  console.error(`Wrote ${path}.`);
}

async function* forTerminal(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const text of Readable.from(bytes, { objectMode: false }).setEncoding('utf8') as AsyncIterable<string>) {
    yield text.split('\t').map(printable).join('\t');
  }
}

async function show(client: Client, route: string): Promise<void> {
  const { isTTY } = process.stdout;
  requireInput(!(isTTY && route.endsWith('.xlsx')), 'A workbook is not text. Name a file with --output.');
  requireInput(!(isTTY && /\.png(\?|$)/.test(route)), 'An image is not text. Name a file with --output.');
  const bytes = await client.download(route);
  await pipeline(isTTY ? forTerminal(bytes) : bytes, process.stdout, { end: false }).catch(
    (error: NodeJS.ErrnoException) => {
      // A reader such as `head` has seen enough.
      if (error.code !== 'EPIPE') throw error;
    },
  );
}

/** A file's name never says one format while it holds another. */
function formatFor(path: string, given?: string): string | undefined {
  const ending = /\.(\w+?)(?:\.gz)?$/i.exec(path)?.[1].toLowerCase();
  if (ending && FORMATS.includes(ending)) {
    requireInput((given ?? ending) === ending, `--format ${given} does not fit the name ${path}.`);
    return ending;
  }
  requireInput(
    given ?? [undefined, 'txt', 'gz'].includes(ending),
    `.${ending} is no format that Ontomics writes. End the name in one of ${FORMATS.join(', ')}, or give --format.`,
  );
  return given;
}

async function runExport(source: string, name: string | undefined, options: ExportOptions): Promise<void> {
  const { output = '-', all, list } = options;
  const format = formatFor(output, options.format);
  requireInput(name === undefined || all === undefined, 'Give the name of one download or --all, not both.');

  const { client } = await connect(options);
  const downloads = await findFiles(client, source, name, { ...options, format });
  if (list) {
    print(
      table(
        downloads.map((offered) => ({
          name: offered.name,
          formats: formatsOf(offered).join(' '),
          holds: offered.title,
        })),
      ),
    );
  } else if (all !== undefined) {
    await mkdir(all, { recursive: true });
    for (const download of downloads) {
      const ending = formatsOf(download).find((each) => each === format) ?? formatsOf(download)[0];
      await save(client, routeOf(download, ending), join(all, `${download.name}.${ending}`));
    }
  } else {
    const chosen = choose(downloads, name, format);
    const route = routeOf(chosen.download, chosen.format);
    await (['-', '/dev/stdout'].includes(output) ? show(client, route) : save(client, route, output));
  }
}

export function addExportCommands(program: Command): void {
  storeCommand(program, 'export', 'write a result, a matrix, gene sets or a figure to a file or to standard output')
    .argument('<source>', 'the id of a run or a gene set, or the name of a dataset, a collection or an annotation set')
    .argument('[name]', 'which of its downloads (default: the first that comes in the format)')
    .addOption(new Option('--format <format>', "by default that of the file's name, else tsv").choices(FORMATS))
    .option('-o, --output <file>', 'the file to write, gzipped if its name ends in .gz')
    .addOption(
      new Option(
        '--all <dir>',
        'write every download into this folder; with --format svg or png, every figure',
      ).conflicts('output'),
    )
    .option('--choose <name=value...>', "for figures, choices as in the dashboard's address, and width=PIXELS")
    .addOption(new Option('--list', 'list its downloads and figures').conflicts(['output', 'all']))
    .action(runExport);
}
