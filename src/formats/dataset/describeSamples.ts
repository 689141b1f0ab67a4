import { groupBy } from '../../base/collections.js';
import { listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import { readSeriesAsSheet } from '../geo/readSeriesAsSheet.js';
import type { InspectedFile } from '../inspectFile.js';
import type { Matrix } from '../matrix/Matrix.js';
import { NoMatchingSamplesError } from '../NoMatchingSamplesError.js';
import { isProbeMap } from '../readProbeMap.js';
import { type OtherNames, readSampleSheet, type SampleSheet } from '../readSampleSheet.js';
import { areDistinct } from '../samples/matchNames.js';
import { readClasses } from '../samples/readClasses.js';
import { isSubjectHeading } from '../table/headings.js';

const LARGEST_OWN_SHEET_BYTES = 2 ** 22;

function passOver(kind: new (...details: never[]) => FormatError): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof kind)) throw error;
  };
}

const isGdcSheet = ({ head }: InspectedFile): boolean => /^"?File.ID\W+File.Name\W/i.test(head[0]?.text);

/**
 * All that the matrix and its sheets say of the samples. Of two attributes with one name the later counts, so that a
 * sheet can correct the matrix's own. GDC's sheet comes first, because it gives the matrix's samples their names.
 */
export async function describeSamples(
  matrix: Matrix,
  files: InspectedFile[],
  samplesInRows: boolean,
): Promise<SampleSheet> {
  const ordered = [...files.filter(isGdcSheet), ...files.filter((other) => !isGdcSheet(other))];
  const read = new Map<InspectedFile, SampleSheet>();
  const readOne = async (file: InspectedFile): Promise<void> => {
    const subjects = [matrix, ...read.values()]
      .flatMap(({ attributes = [] }) => attributes)
      .filter(({ name }) => isSubjectHeading(name))
      .map(({ values }) => values.map((value) => value ?? ''));
    const sheet = await readSheet(file, matrix, subjects);
    if (isGdcSheet(file)) nameAfterSampleIds(matrix, sheet);
    read.set(file, sheet);
  };
  for (const file of ordered) await readOne(file).catch(passOver(NoMatchingSamplesError));
  // A sheet of patients matches only once another has given the samples their patients.
  for (const file of ordered.filter((one) => read.get(one)?.unmatchedSamples.length !== 0)) {
    if (ordered.length === 1 && read.has(file)) break;
    read.delete(file);
    await readOne(file).catch((error: unknown) => explainMismatch(error, matrix, samplesInRows));
  }
  const sheets = ordered.map((file) => read.get(file)!);
  const all = [...(matrix.attributes ?? []), ...sheets.flatMap(({ attributes }) => attributes)];
  const byName = [...groupBy(all, ({ name }) => name)];
  const repeated = byName.filter(([, { length }]) => length > 1).map(([name]) => name);
  const gather = (part: 'unmatchedSamples' | 'unusedEntries' | 'notes'): string[] => [
    ...new Set(sheets.flatMap((sheet) => sheet[part])),
  ];
  const notes = gather('notes');
  if (repeated.length > 0) notes.push(`Of the attributes that are given twice, the later counts: ${listed(repeated)}.`);
  return {
    attributes: byName.map(([, versions]) => versions.at(-1)!),
    unmatchedSamples: gather('unmatchedSamples'),
    unusedEntries: gather('unusedEntries'),
    notes,
    study: matrix.study ?? sheets.find(({ study }) => study)?.study,
  };
}

/** The first small worksheet beside a matrix's own that is a sheet of its samples, if there is one. */
export async function findOwnSheet({ workbook }: InspectedFile, matrix: Matrix): Promise<InspectedFile[]> {
  for (const { file, size } of workbook?.worksheets ?? []) {
    if (file === matrix.file || size > LARGEST_OWN_SHEET_BYTES) continue;
    const candidate: InspectedFile = { file, container: 'table', head: [] };
    const sheet = await readSheet(candidate, matrix).catch(passOver(FormatError));
    if (sheet && sheet.unmatchedSamples.length * 2 < matrix.sampleNames.length) return [candidate];
  }
  return [];
}

/** Those of a table's headings that these files know as samples. What is wrong with a file is told when it is read in earnest. */
export async function namedInSheets(files: InspectedFile[], sampleNames: string[]): Promise<Set<string>> {
  const named = new Set<string>();
  for (const file of files.filter(({ container }) => container === 'table' || container === 'series')) {
    if (await isProbeMap(file, sampleNames)) continue;
    const sheet = await readSheet(file, { sampleNames }).catch(passOver(FormatError));
    const unmatched = new Set(sheet?.unmatchedSamples ?? sampleNames);
    for (const name of sampleNames) if (!unmatched.has(name)) named.add(name);
  }
  return named;
}

async function readSheet(
  { file, container, workbook }: InspectedFile,
  { sampleNames, aliases: allAliases = [] }: Pick<Matrix, 'sampleNames' | 'aliases'>,
  subjects: OtherNames['subjects'] = [],
): Promise<SampleSheet> {
  const aliases = allAliases.filter(areDistinct);
  if (container === 'series') return readSeriesAsSheet(file, [sampleNames, ...aliases]);
  if (container === 'classes') {
    const notes = [`${file.name} has no sample names; its labels were taken in the order of the matrix's samples.`];
    return { attributes: await readClasses(file, sampleNames.length), unmatchedSamples: [], unusedEntries: [], notes };
  }
  if (container !== 'table') {
    throw new FormatError(file, 'The file is no sample sheet. Give a table with a row for each sample, or a CLS file.');
  }
  // A workbook often has its samples beside its values and a page of remarks, so the names tell which worksheet it is.
  const refusals: FormatError[] = [];
  for (const worksheet of workbook?.worksheets ?? [{ file }]) {
    try {
      return await readSampleSheet(worksheet.file, sampleNames, { aliases, subjects });
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      refusals.push(error);
    }
  }
  throw refusals.find(({ column }) => column !== null) ?? refusals[0];
}

/** A sheet that names the matrix's rows rather than its columns gives away a table that is the wrong way round. */
async function explainMismatch(error: unknown, matrix: Matrix, samplesInRows: boolean): Promise<never> {
  if (!(error instanceof NoMatchingSamplesError)) throw error;
  const entries = new Set(error.entries);
  for await (const { label } of matrix.rows) {
    if (!entries.has(label)) continue;
    const cure = samplesInRows
      ? "The sheet names the matrix's columns; leave out --samples-in-rows."
      : "The sheet names the matrix's rows; if each row is a sample, add --samples-in-rows.";
    throw new FormatError({ name: error.problem.file }, `${error.problem.cause} ${cure}`);
  }
  throw error;
}

/** GDC names files by random identifiers. A sample that was sequenced twice keeps that of each file after its own. */
function nameAfterSampleIds(matrix: Matrix, sheet: SampleSheet): void {
  const ids = sheet.attributes.find(({ name }) => /^Sample.ID$/i.test(name))?.values;
  if (!ids) return;
  const filesOfId = groupBy(ids, (id) => id);
  const names = matrix.sampleNames.map((name, sample) => {
    const id = ids[sample];
    return id === null ? name : filesOfId.get(id)!.length > 1 ? `${id}_${name}` : id;
  });
  if (!areDistinct(names)) return;
  matrix.aliases = [matrix.sampleNames, ...(matrix.aliases ?? [])];
  matrix.sampleNames = names;
  sheet.notes.push(`The samples were named by GDC's sample sheet: ${listed(names, 2)}.`);
}
