import { listed, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { simplify } from './table/headings.js';
import { isMissingValue } from './table/numbers.js';
import { Table } from './table/Table.js';

/** A line of a manifest: a study's files, and the contrast to run on it. Paths start from the manifest's folder. */
export interface ManifestStudy {
  name: string;
  files: string[];
  samples?: string;
  probes?: string;
  values?: string;
  subject?: string;
  study?: string;
  attribute?: string;
  levels?: string[];
  adjustFor?: string[];
  orthologues?: string;
}

const HEADINGS = [
  'name',
  'files',
  'samples',
  'probes',
  'values',
  'subject',
  'study',
  'attribute',
  'levels',
  'adjustFor',
  'orthologues',
];
const LISTS = ['files', 'levels', 'adjustFor'];

/** Reads a table with a line for each study. The items of a list stand between commas or semicolons. */
export async function readManifest(original: InputFile): Promise<ManifestStudy[]> {
  const table = await Table.open(await asText(original));
  const { file, header } = table;
  const fields = header.cells.map((cell, column) => {
    const field = HEADINGS.find((heading) => simplify(heading) === simplify(cell).replace(/^file$/, 'files'));
    if (field && header.cells.findIndex((other) => simplify(other) === simplify(cell)) === column) return field;
    throw new FormatError(
      file,
      `${quote(cell)} is no heading of a manifest, or is there twice. The headings are ${listed(HEADINGS, 20)}.`,
      { line: header.line, column: column + 1 },
    );
  });
  const studies = new Map<string, ManifestStudy>();
  for await (const { cells, line } of table.rows(header.line + 1)) {
    const given = cells.flatMap((cell, column) => {
      if (isMissingValue(cell)) return [];
      return [[fields[column], LISTS.includes(fields[column]) ? cell.split(/\s*[,;]\s*/).filter(Boolean) : cell]];
    });
    const study = Object.fromEntries(given) as ManifestStudy;
    if (!study.name || !study.files)
      throw new FormatError(file, 'Each study needs a "name" and its "files".', { line });
    if (studies.has(study.name))
      throw new FormatError(file, `${quote(study.name)} is there twice. Give each study a name of its own.`, { line });
    studies.set(study.name, study);
  }
  if (studies.size === 0) throw new FormatError(file, 'The manifest has headings, but no study.');
  return [...studies.values()];
}
