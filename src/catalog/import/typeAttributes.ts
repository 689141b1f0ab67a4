import { counted, listed, unknownName } from '../../base/wording.js';
import type { DatasetFiles } from '../../formats/readDataset.js';
import { type AttributeContent, describeAttribute } from '../samples/describeAttribute.js';
import { findSubject } from '../samples/findSubject.js';
import { requireShortLabel } from './ImportReport.js';

export interface TypedAttributes {
  attributes: AttributeContent[];
  subject: string | null;
  notes: string[];
}

/** The samples' attributes, typed, and which of them is the subject. */
export function typeAttributes({ sheet, matrix, roles }: DatasetFiles, subjectName?: string | null): TypedAttributes {
  const file = roles.find(({ role }) => role === 'SAMPLES') ?? matrix.file;
  const attributes = sheet.attributes.map(({ name, values, levels }) =>
    describeAttribute(requireShortLabel(name, file), values, levels && { kind: 'ORDERED', levels }),
  );
  const sources = sheet.attributes.filter(({ namesSource }) => namesSource).map(({ name }) => name);
  const subject = subjectName ? attributes.find(({ name }) => name === subjectName) : findSubject(attributes, sources);
  if (subjectName && !subject) {
    const names = attributes.map(({ name }) => name);
    throw unknownName('sample attribute', subjectName, names);
  }
  const { unmatchedSamples: unmatched, unusedEntries: unused } = sheet;
  const notes = [...sheet.notes];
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
