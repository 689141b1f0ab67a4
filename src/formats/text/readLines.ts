import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { recognizeLine, type FileKind } from './FileKind.js';
import { LineSplitter, type Line } from './LineSplitter.js';
import { readBytes } from './readBytes.js';
import { refuseBinary } from './refuseBinary.js';

const LINES_TO_RECOGNIZE = 100;

/**
 * The lines of a text file that are not blank, in batches, because a promise per line would cost more than reading it.
 * Refuses a file that is empty, of a format that is not read, or plainly not of the expected kind.
 */
export async function* readLines(file: InputFile, expected?: FileKind): AsyncGenerator<Line[]> {
  let inspected = 0;
  for await (const lines of splitLines(file)) {
    for (const { text } of lines.slice(0, LINES_TO_RECOGNIZE - inspected)) {
      const found = recognizeLine(text, inspected++ === 0);
      if (found?.fix) throw new FormatError(file, `The file is ${found.name}. ${found.fix}.`);
      if (found && expected && found.kind !== expected) {
        throw new FormatError(file, `The file is ${found.name}, not ${expected}. Give ${expected} in its place.`);
      }
    }
    yield lines;
  }
  if (inspected === 0) throw new FormatError(file, 'The file is empty. Check that it was saved or downloaded in full.');
}

async function* splitLines(file: InputFile): AsyncGenerator<Line[]> {
  const splitter = new LineSplitter(file);
  const decoder = file.encoding ? new TextDecoder(file.encoding) : null;
  let isHead = true;
  for await (const chunk of readBytes(file)) {
    if (isHead) refuseBinary(file, chunk);
    isHead = false;
    yield splitter.split(decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk);
  }
  yield splitter.end();
}
