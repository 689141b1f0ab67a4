import { groupBy } from '../../base/collections.js';
import { counted, inWords, joined } from '../../base/wording.js';
import type { DatasetPreview, ImportReport } from '../../generated/graphql.js';
import { print, printJson, table } from '../../terminal/output.js';
import type { Client } from '../Client.js';
import { type FileImport, REPORT_FIELDS, sendFiles } from '../importFiles.js';
import { resolutionFields, resolutionView } from './resolutionView.js';

const FIELDS = `format files { name role } title tables table rowCount sampleCount valueKind valueKindSource valueSummary
  firstSamples firstRows { label values } columns { name role } columnsSetAside matchedSampleCount unmatchedSamples unusedEntries
  attributes { name kind levelCount firstLevels } subject`;
const [ROWS_SHOWN, SAMPLES_SHOWN, NAMES_SHOWN] = [5, 5, 10];

/** Prints what an import of these files would store. */
export async function previewFiles(
  client: Client,
  request: FileImport,
  { annotations, json }: { annotations?: string; json?: boolean },
): Promise<void> {
  const unresolved = resolutionFields(['AMBIGUOUS', 'UNKNOWN'], NAMES_SHOWN);
  const resolution = annotations ? `resolution(annotations: ${JSON.stringify(annotations)}) { ${unresolved} }` : '';
  const { report, preview } = await sendFiles<{ report: ImportReport; preview: DatasetPreview }>(client, request, {
    mutation: 'previewDataset',
    fields: `${REPORT_FIELDS} preview { ${FIELDS} ${resolution} }`,
  });
  if (json) return printJson({ ...report, preview });

  const roles = [...groupBy(preview.files, ({ role }) => role)].map(
    ([role, files]) =>
      `  ${inWords(role)}: ${joined(
        files.map(({ name }) => name),
        3,
      )}`,
  );
  const labels = preview.columns.find(({ role }) => role === 'LABELS');
  // The space keeps samples that are named by numbers in their order, which an object's keys would not be.
  const samples = preview.firstSamples.slice(0, SAMPLES_SHOWN).map((name) => `${name} `);
  const rows = preview.firstRows.slice(0, ROWS_SHOWN).map(({ label, values }) => ({
    '': label,
    ...Object.fromEntries(samples.map((name, sample) => [name, String(values[sample] ?? 'NA')])),
  }));
  const attributes = preview.attributes.map(({ name, kind, levelCount, firstLevels }) => ({
    attribute: name,
    kind: inWords(kind),
    levels: levelCount,
    'first levels': firstLevels.join(', ').slice(0, 60),
  }));
  print(
    report.summary,
    preview.title,
    `Read as ${preview.format}, ${preview.valueSummary}.`,
    ...roles,
    labels && `  row labels: column ${labels.name}`,
    '',
    table(rows),
    '',
    attributes.length > 0 && `${counted(preview.matchedSampleCount, 'sample')} described:\n${table(attributes)}\n`,
    ...(annotations ? [...resolutionView(preview.resolution), ''] : []),
    ...report.notes.map((note) => `- ${note}`),
  );
}
