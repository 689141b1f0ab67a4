import { mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip, type Gzip } from 'node:zlib';
import { type Command, Option } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { inWords, unknownName } from '../../base/wording.js';
import type { Download } from '../../generated/graphql.js';
import { print, printable, table } from '../../terminal/output.js';
import type { Client } from '../Client.js';
import { connect } from '../connect.js';
import { FIGURE_FORMATS, findFiles } from '../findFiles.js';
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

const FORMATS = ['tsv', 'csv', 'xlsx', 'gct', 'gmt', 'r', ...FIGURE_FORMATS];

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
