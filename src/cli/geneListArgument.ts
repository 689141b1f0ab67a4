import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { InputFile } from '../formats/InputFile.js';
import { requireInput } from '../requireInput.js';
import { asList } from './argumentTypes.js';
import { requireReadableFile } from './Client.js';
import { printable } from './output.js';

const MOST_BYTES = 64 * 2 ** 20;

/** Commander's parsers cannot wait for a file, so they keep the arguments for `readGeneListOptions`. */
class GeneListArgument {
  constructor(readonly texts: string[]) {}
}

/** Genes between commas, or with `@` before a path, those in that file. Repeating the option adds to them. */
export function asGeneList(text: string, earlier?: GeneListArgument): GeneListArgument {
  return new GeneListArgument([...(earlier?.texts ?? []), text]);
}

/** Replaces each option of a command that `asGeneList` parsed by its genes. */
export async function readGeneListOptions(command: Command): Promise<void> {
  for (const [name, value] of Object.entries(command.opts())) {
    if (value instanceof GeneListArgument) command.setOptionValue(name, await readGeneArguments(value.texts));
  }
}

export async function readGeneArguments(texts: string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const text of texts) lists.push(text.startsWith('@') ? await readGeneFile(text.slice(1)) : asList(text));
  return lists.flat();
}

async function readGeneFile(path: string): Promise<string[]> {
  await requireReadableFile(path);
  // Read once, since the path may be a pipe; and the readers are loaded only now, since most commands need none.
  const bytes = await buffer(createReadStream(path, { end: MOST_BYTES }));
  requireInput(bytes.length <= MOST_BYTES, `${path} is too large for a list of genes.`);
  const file: InputFile = { name: path, open: () => Readable.from([bytes]) };
  const { readGeneList } = await import('../formats/readGeneList.js');
  const { genes, notes } = await readGeneList(file);
  for (const note of notes) console.error(printable(`${path}: ${note}`));
  return genes;
}
