import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { requireInput } from '../base/requireInput.js';
import type { InputFile } from '../formats/InputFile.js';
import type { GeneScore } from '../formats/readScores.js';
import { requireEncoding } from '../formats/text/requireEncoding.js';
import { asList } from './argumentTypes.js';
import { printable } from './output.js';
import { requireReadableFile } from './requireReadableFile.js';

const MOST_BYTES = 64 * 2 ** 20;

interface ListOptions {
  encoding?: string;
  /** Whether the genes are to be tested against the others, so that a table of all genes cannot be meant. */
  isSelection?: boolean;
}

/** Commander's parsers cannot wait for a file, so they keep the arguments for `readGeneListOptions`. */
class GeneListArgument {
  constructor(
    readonly texts: string[],
    readonly kind: 'genes' | 'selection' | 'scores',
  ) {}
}

/** Genes between commas, or with `@` before a path, those in that file. Repeating the option adds to them. */
export function asGeneList(text: string, earlier?: GeneListArgument): GeneListArgument {
  return new GeneListArgument([...(earlier?.texts ?? []), text], 'genes');
}

/** The same for the genes that an enrichment tests. */
export function asSelectedGenes(text: string, earlier?: GeneListArgument): GeneListArgument {
  return new GeneListArgument(asGeneList(text, earlier).texts, 'selection');
}

/** The path of a table of results, with or without `@`. */
export function asScores(path: string): GeneListArgument {
  return new GeneListArgument([path.replace(/^@/, '')], 'scores');
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'that of the files of genes, if it is not UTF-8: windows-1252, utf-16 …');
}

/** Replaces each option of a command that one of these parsed by its genes or scores. */
export async function readGeneListOptions(command: Command): Promise<void> {
  const { encoding } = command.opts<ListOptions>();
  for (const [name, value] of Object.entries(command.opts())) {
    if (!(value instanceof GeneListArgument)) continue;
    const { texts, kind } = value;
    const options = { encoding, isSelection: kind === 'selection' };
    command.setOptionValue(
      name,
      await (kind === 'scores' ? readScoreFile(texts[0], options) : readGeneArguments(texts, options)),
    );
  }
}

export async function readGeneArguments(texts: string[], options: ListOptions): Promise<string[]> {
  const lists: string[][] = [];
  for (const text of texts)
    lists.push(text.startsWith('@') ? await readGeneFile(text.slice(1), options) : asList(text));
  return lists.flat();
}

/** The file is read at once, since the path may be a pipe. */
export async function openFile(path: string, { encoding }: ListOptions): Promise<InputFile> {
  await requireReadableFile(path);
  const bytes = await buffer(createReadStream(path, { end: MOST_BYTES }));
  requireInput(bytes.length <= MOST_BYTES, `${path} is too large for a list of genes.`);
  return { name: path, encoding: requireEncoding(encoding), open: () => Readable.from([bytes]) };
}

function printNotes(path: string, notes: string[]): void {
  for (const note of notes) console.error(printable(`${path}: ${note}`));
}

// The readers are loaded only when they are needed, since most commands need none.
async function readGeneFile(path: string, options: ListOptions): Promise<string[]> {
  const { readGeneList } = await import('../formats/readGeneList.js');
  const { genes, notes } = await readGeneList(await openFile(path, options), options);
  printNotes(path, notes);
  return genes;
}

async function readScoreFile(path: string, options: ListOptions): Promise<GeneScore[]> {
  const { readScores } = await import('../formats/readScores.js');
  const { scores, notes } = await readScores(await openFile(path, options));
  printNotes(path, notes);
  return scores;
}
