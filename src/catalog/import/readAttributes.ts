import { NoMatchingSamplesError } from '../../formats/NoMatchingSamplesError.js';
import type { Matrix } from '../../formats/readMatrix.js';
import { readSampleSheet, type SampleSheet } from '../../formats/readSampleSheet.js';
import { OntomicsError } from '../../OntomicsError.js';
import { counted, listed, unknownName } from '../../wording.js';
import { type AttributeContent, describeAttribute } from '../samples/describeAttribute.js';
import { findSubject } from '../samples/findSubject.js';
import type { ImportContext } from './ImportContext.js';
import { requireShortLabel } from './ImportReport.js';

/** A sheet that names the matrix's rows rather than its columns gives away a table that is the wrong way round. */
async function explainMismatch(error: unknown, matrix: Matrix, samplesInRows: boolean): Promise<never> {
  if (!(error instanceof NoMatchingSamplesError)) throw error;
  for await (const { label } of matrix.rows) {
    if (!error.entries.includes(label)) continue;
    const cure = samplesInRows
      ? "The sheet names the matrix's columns; leave out --samples-in-rows."
      : "The sheet names the matrix's rows; if each row is a sample, add --samples-in-rows.";
    throw new OntomicsError('BAD_FILE', `${error.message} ${cure}`);
  }
  throw error;
}

/** The sample sheet's attributes, typed, and which of them is the subject. */
export async function readAttributes(
  context: ImportContext,
  options: { samples?: string | null; subject?: string | null; samplesInRows: boolean },
  matrix: Matrix,
): Promise<{ attributes: AttributeContent[]; subject: string | null; notes: string[] }> {
  const sheet: SampleSheet = options.samples
    ? await readSampleSheet(context.open(options.samples), matrix.sampleNames).catch((error: unknown) =>
        explainMismatch(error, matrix, options.samplesInRows),
      )
    : { attributes: [], unmatchedSamples: [], unusedEntries: [], notes: [] };
  const attributes = sheet.attributes.map(({ name, values }) =>
    describeAttribute(requireShortLabel(name, 'The sample sheet'), values),
  );
  const subject = options.subject ? attributes.find(({ name }) => name === options.subject) : findSubject(attributes);
  if (options.subject && !subject) {
    const names = attributes.map(({ name }) => name);
    throw unknownName('sample attribute', options.subject, names);
  }
  const { unmatchedSamples: unmatched, unusedEntries: unused, notes } = sheet;
  if (unmatched.length > 0) {
    notes.push(`The sheet lacks ${counted(unmatched.length, 'sample')} of the matrix: ${listed(unmatched, 100)}.`);
  }
  if (unused.length > 0) {
    notes.push(`The matrix lacks ${counted(unused.length, 'sample')} of the sheet: ${listed(unused, 100)}.`);
  }
  if (subject) {
    notes.push(
      `"${subject.name}" is marked as the subject (${counted(subject.levels.length, 'subject')}): ` +
        'samples that share it are not treated as independent.',
    );
  }
  return { attributes, subject: subject?.name ?? null, notes };
}
