import { counted, listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { refuseManyEntries } from './refuseExcess.js';
import { filledWidth, type Separator, splitCells } from './table/cells.js';
import { chooseSeparator } from './table/chooseSeparator.js';
import type { Row } from './table/findHeader.js';
import { isLabelHeading } from './table/headings.js';
import { isMissingValue, isNumber } from './table/numbers.js';
import { RowJoiner } from './table/RowJoiner.js';
import { detach } from './text/detach.js';
import type { Line } from './text/LineSplitter.js';
import { readLines } from './text/readLines.js';

export interface GmtSet {
  name: string;
  description: string | null;
  /** Distinct, in the file's order. */
  genes: string[];
}

const LAYOUT = 'Give a GMT file: one set a line, with its name, a description and its genes, separated by tabs.';
const PREVIEW_LINES = 20;

/** As Enrichr writes it. The decimal point tells it from yeast symbols such as "ARG5,6". */
const WEIGHT = /,\s*[+-]?(\d*\.\d+(e[+-]?\d+)?|\d+e[+-]?\d+)$/i;
const WHOLE_WEIGHT = /,\s*[+-]?\d+$/;

/** Reads gene sets in GSEA's Gene Matrix Transposed format. */
export async function readGmt(original: InputFile): Promise<{ sets: GmtSet[]; notes: string[] }> {
  const file = await asText(original);
  const sets: GmtSet[] = [];
  const lineOfName = new Map<string, number>();
  const emptyNames: string[] = [];
  let repeatCount = 0;
  let weightCount = 0;
  let cellCount = 0;

  for await (const { cells, line } of readRows(file)) {
    refuseManyEntries(file, (cellCount += filledWidth(cells)), { noun: 'member', line });
    const [name, description = ''] = cells;
    const entries = cells.slice(2).filter((cell) => !isMissingValue(cell));
    if (entries.length === 0) {
      emptyNames.push(detach(name));
      continue;
    }
    if (name === '') throw new FormatError(file, 'The set has no name. Name it in the first column.', { line });
    if (lineOfName.has(name)) {
      const problem = `The set ${quote(name)} is also defined in line ${lineOfName.get(name)}. Rename or remove one of the two.`;
      throw new FormatError(file, problem, { line });
    }
    const labels = dropWeights(entries);
    const stray = labels.findIndex(cannotBeGene);
    if (stray >= 0) {
      const column = cells.indexOf(entries[stray], 2) + 1;
      throw new FormatError(file, `${quote(entries[stray])} is not a gene. ${LAYOUT}`, { line, column });
    }

    const genes = [...new Set(labels)].map(detach);
    weightCount += labels.filter((label, index) => label !== entries[index]).length;
    repeatCount += labels.length - genes.length;
    const set = { name: detach(name), description: isMissingValue(description) ? null : detach(description), genes };
    sets.push(set);
    lineOfName.set(set.name, line);
  }
  if (sets.length === 0) throw new FormatError(file, `No line has a gene after its first two cells. ${LAYOUT}`);

  const notes: string[] = [];
  if (emptyNames.length > 0) {
    notes.push(`Skipped ${counted(emptyNames.length, 'line')} without genes: ${listed(emptyNames)}.`);
  }
  if (weightCount > 0) notes.push(`Ignored the weights of ${counted(weightCount, 'gene')}.`);
  if (repeatCount > 0) notes.push(`Dropped ${counted(repeatCount, 'repeat')} of a gene within its set.`);
  return { sets, notes };
}

async function* readRows(file: InputFile): AsyncGenerator<Row> {
  const separator = await inspect(file);
  const joiner = new RowJoiner(file, separator);
  for await (const line of contentLines(file)) {
    const row = joiner.add(line);
    if (row) yield { cells: splitCells(row.text, separator), line: row.number };
  }
  joiner.end();
}

async function* contentLines(file: InputFile): AsyncGenerator<Line> {
  for await (const lines of readLines(file, 'a GMT file')) {
    yield* lines.filter(({ text }) => !/^#(\s|#|[^\t]*\t*$)|^[\s,;|"]*$/.test(text));
  }
}

/** Finds the separator, which a spreadsheet may have changed, and refuses tables whose rows could pass for sets. */
async function inspect(file: InputFile): Promise<Separator> {
  const preview: string[] = [];
  for await (const { text } of contentLines(file)) if (preview.push(text) === PREVIEW_LINES) break;
  // Spaces never separate: they would turn the words of a description into genes.
  const chosen = preview.some((text) => text.includes('\t')) ? '\t' : chooseSeparator(preview);
  const separator = chosen === ' ' ? '\t' : chosen;

  const [header, ...rows] = preview.map((text) => splitCells(text, separator));
  const isValues = (cells: string[]): boolean => filledWidth(cells) > 2 && cells.slice(1).every(isNumber);
  if (rows.length > 0 && !isValues(header) && rows.every(isValues)) {
    throw new FormatError(file, `The file is a table of numbers, not of gene sets. ${LAYOUT}`);
  }
  if (
    rows.length > 0 &&
    isLabelHeading(header[0]) &&
    rows.every((cells) => filledWidth(cells) <= filledWidth(header))
  ) {
    throw new FormatError(file, `The file is a table with the heading ${quote(header[0])}. ${LAYOUT}`);
  }
  return separator;
}

function dropWeights(entries: string[]): string[] {
  const areAllWeighted = entries.length > 1 && entries.every((entry) => WEIGHT.test(entry) || WHOLE_WEIGHT.test(entry));
  return entries.map((entry) => entry.replace(areAllWeighted && !WEIGHT.test(entry) ? WHOLE_WEIGHT : WEIGHT, ''));
}

/** Measurements, the links in the second line of a GMX file, and several genes in one cell. */
function cannotBeGene(label: string): boolean {
  return (isNumber(label) && !/^[1-9]\d*$/.test(label)) || /^$|^https?:\/\/|[,;].+[,;].+[,;]/.test(label);
}
