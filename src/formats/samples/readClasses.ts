import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { splitCells } from '../table/cells.js';
import type { Line } from '../text/LineSplitter.js';
import { readLines } from '../text/readLines.js';
import { attributeOf, type SampleAttribute } from './SampleAttribute.js';

const MOST_LINES = 2000;

/** Spaces or tabs separate, and so do the commas or semicolons of a spreadsheet. */
function wordsOf({ text }: Line): string[] {
  const bare = text.replace(/^\s*("?)#\s*/, '$1').replace(/^"([^"]*)"[\s,;]*$/, '$1');
  return splitCells(bare.replace(/[\t,;]/g, ' '), ' ').filter(Boolean);
}

/** Reads GSEA's CLS format. It has no sample names: its labels follow the order of the matrix's columns. */
export async function readClasses(file: InputFile, sampleCount: number): Promise<SampleAttribute[]> {
  const lines: Line[] = [];
  for await (const batch of readLines(file, 'a CLS file')) {
    for (const line of batch) if (/[^\s,;"]/.test(line.text)) lines.push(line);
    if (lines.length > MOST_LINES) throw new FormatError(file, `A CLS file may have at most ${MOST_LINES} lines.`);
  }
  const requireOneEach = (labels: string[], { number }: Line): string[] => {
    if (labels.length === sampleCount) return labels;
    throw new FormatError(
      file,
      `There are ${counted(labels.length, 'label')} for the matrix's ${counted(sampleCount, 'sample')}. ` +
        'Give the CLS file of this matrix, and check that it was not cut short.',
      { line: number },
    );
  };
  if (/numeric/i.test(lines[0].text)) {
    if (lines.length % 2 === 0 || lines.length === 1) {
      throw new FormatError(file, 'A numeric CLS file needs a line "#name" and a line of values for each phenotype.');
    }
    return lines.flatMap((line, index) => {
      if (index % 2 === 0) return [];
      const next = lines[index + 1];
      const values = next.text.trim().split(/[\s;]/.test(next.text.trim()) ? /[\s;]+/ : ',');
      return attributeOf(wordsOf(line).join(' ') || 'phenotype', requireOneEach(values, next), { notes: [] });
    });
  }
  if (lines.length < 3) throw new FormatError(file, 'A CLS file has three lines. Check that it was not cut short.');
  const labels = requireOneEach(lines.slice(2).flatMap(wordsOf), lines[2]);
  return [{ name: 'class', values: nameClasses(file, labels, lines[1]) }];
}

/** GSEA gives the names to labels in their order of appearance, GenePattern to 0, 1 and so on. They must agree. */
function nameClasses(file: InputFile, labels: string[], nameLine: Line): string[] {
  const names = wordsOf(nameLine);
  const distinct = [...new Set(labels)];
  const refuse = (problem: string): FormatError => new FormatError(file, problem, { line: nameLine.number });
  const named = (label: string): string | undefined =>
    names.includes(label) ? label : names.find((name) => name.toLowerCase() === label.toLowerCase());
  if (distinct.length > names.length) {
    throw refuse(`The line names ${listed(names)}, but the labels are ${listed(distinct)}. Name every class here.`);
  }
  if (distinct.every(named)) return labels.map((label) => named(label)!);
  const areNumbers = distinct.every((label) => /^\d+$/.test(label));
  const first = distinct.includes('0') ? 0 : 1;
  const isInOrder = areNumbers
    ? distinct.every((label, index) => Number(label) === first + index)
    : !distinct.some(named);
  if (distinct.length < names.length || !isInOrder) {
    throw refuse(
      `The labels first appear as ${listed(distinct)}, so programs disagree on which of ${listed(names)} each one means. ` +
        'Write the names of the classes in place of the labels.',
    );
  }
  return labels.map((label) => names[distinct.indexOf(label)]);
}
