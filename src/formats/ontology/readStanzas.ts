import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { readLines } from '../text/readLines.js';

export interface Clause {
  tag: string;
  /** As written, with its escapes, modifiers and comment. */
  value: string;
  line: number;
}

export interface Stanza {
  /** Such as "Term" or "Typedef"; null for the file's header. */
  type: string | null;
  line: number;
  clauses: Clause[];
  /** False if the file stops in this stanza without a line end. */
  ended: boolean;
}

/** The header and then the stanzas of an OBO 1.2 or 1.4 file. */
export async function* readStanzas(file: InputFile): AsyncGenerator<Stanza> {
  let stanza: Stanza = { type: null, line: 1, clauses: [], ended: true };
  for await (const lines of readLines(file, 'an OBO ontology')) {
    for (const { text: padded, number: line, ended } of lines) {
      const text = padded.trim();
      if (text.startsWith('!')) continue;
      const type = /^\[(\w+)\]\s*(!|$)/.exec(text)?.[1];
      if (type) {
        yield stanza;
        stanza = { type, line, clauses: [], ended };
        continue;
      }
      const tag = /^([\w-]+)\s*:/.exec(text);
      if (!tag) {
        const fix = stanza.type
          ? 'Check that the file was not cut short or edited.'
          : 'Give an OBO file, such as go-basic.obo.';
        throw new FormatError(file, `${quote(text)} is neither "tag: value" nor a heading such as [Term]. ${fix}`, {
          line,
        });
      }
      stanza.clauses.push({ tag: tag[1], value: text.slice(tag[0].length).trimStart(), line });
      stanza.ended = ended;
    }
  }
  yield stanza;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', W: ' ' };

function unescape(text: string): string {
  return text.replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character);
}

/** A value without its trailing {key="value"} modifiers and "! comment". Other braces belong to chemical names. */
export function plainValue({ value }: Clause): string {
  const end = value.search(/(^|\s)(!|\{[\w:-]+\s*=)/);
  return unescape((end < 0 ? value : value.slice(0, end)).trimEnd());
}

/** The quoted text that starts a definition or a synonym. */
export function quotedValue(file: InputFile, { tag, value, line }: Clause): string {
  for (let at = 1; value.startsWith('"') && at < value.length; at += value[at] === '\\' ? 2 : 1) {
    if (value[at] === '"') return unescape(value.slice(1, at));
  }
  throw new FormatError(
    file,
    `The text of "${tag}" is not between two quotes. Check that the file was not cut short or edited.`,
    { line },
  );
}
