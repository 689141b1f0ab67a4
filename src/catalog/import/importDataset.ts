import { inferValueKind, ValueProfile } from '../../formats/inferValueKind.js';
import type { InputFile } from '../../formats/InputFile.js';
import { type Matrix, readMatrix } from '../../formats/readMatrix.js';
import { readProbeMap } from '../../formats/readProbeMap.js';
import type { Dataset, ValueKind } from '../../generated/prisma/client.js';
import { RunningSums } from '../../methods/statistics/RunningSums.js';
import { OntomicsError } from '../../OntomicsError.js';
import { startPart } from '../../Progress.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { BlockWriter, rowsPerBlock } from '../../store/matrixBlocks.js';
import { type Database, toJson } from '../../store/Store.js';
import { counted, listed } from '../../wording.js';
import { claimName } from '../lookUp.js';
import { ensureStudy } from '../studies.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport, requireShortLabel } from './ImportReport.js';
import { readAttributes } from './readAttributes.js';

export interface DatasetImport {
  files: string[];
  study?: string | null;
  description?: string | null;
  samples?: string | null;
  probes?: string | null;
  probeColumn?: string | null;
  values?: ValueKind | null;
  missing?: string | null;
  subject?: string | null;
  samplesInRows: boolean;
}

interface StoredValues {
  labels: string[];
  sums: RunningSums;
  /** Empty if the kind of values was stated. */
  profile: ValueProfile;
  digest: string;
}

async function storeValues(
  db: Database,
  dataset: Dataset,
  { file, matrix, kind }: { file: InputFile; matrix: Matrix; kind?: ValueKind | null },
): Promise<StoredValues> {
  const writer = new BlockWriter(db, dataset);
  const sums = new RunningSums(dataset.sampleCount);
  const profile = new ValueProfile();
  const labels: string[] = [];
  for await (const { label, values, line } of matrix.rows) {
    const place = `${file.name}, line ${line}`;
    labels.push(requireShortLabel(label, place));
    sums.add(values);
    if (!kind) profile.add(values);
    if (kind === 'COUNTS' && sums.negativeCount > 0) {
      const cure = 'Give the right kind of values, or name the code for missing ones.';
      throw new OntomicsError('BAD_FILE', `${place}: a count cannot be ${values.find((value) => value < 0)}. ${cure}`);
    }
    await writer.add(values);
  }
  const digest = digestOf({ samples: matrix.sampleNames, labels, values: await writer.finish() });
  return { labels, sums, profile, digest };
}

function guessValueKind(file: InputFile, profile: ValueProfile, notes: string[]): ValueKind {
  const kind = inferValueKind(profile);
  if (!kind) {
    throw new OntomicsError(
      'BAD_FILE',
      `${file.name}: the kind of values cannot be told (${profile.describe()}). ` +
        'State it with --values: counts, linear (intensities, FPKM, TPM) or log.',
    );
  }
  notes.push(`The values were taken as ${kind.toLowerCase()} (${profile.describe()}).`);
  return kind;
}

/** What the probe map gives for each row. */
async function mapProbes(
  file: InputFile,
  labels: string[],
  column: string | undefined,
  notes: string[],
): Promise<string[][]> {
  const map = await readProbeMap(file, { column });
  const inLowerCase = new Map([...map.identifiers].map(([probe, genes]) => [probe.toLowerCase(), genes]));
  const identifiers = labels.map((label) => map.identifiers.get(label) ?? inLowerCase.get(label.toLowerCase()) ?? []);
  const mapped = identifiers.filter((genes) => genes.length > 0).length;
  if (mapped === 0) {
    throw new OntomicsError(
      'BAD_FILE',
      `${file.name}: it gives a gene for none of the matrix's rows. It has ${listed([...map.identifiers.keys()], 3)}; ` +
        `the matrix has ${listed(labels, 3)}.`,
    );
  }
  notes.push(`The column "${map.column}" of ${file.name} gives genes for ${counted(mapped, 'row')}.`);
  return identifiers;
}

export async function importDataset(context: ImportContext, options: DatasetImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const file = context.open(options.files[0], startPart(progress, 0, 0.9, 'Reading values'));
  const matrix = await readMatrix(file, {
    missing: options.missing ?? undefined,
    samplesInRows: options.samplesInRows,
  });
  const { attributes, subject, notes } = await readAttributes(context, options, matrix);

  // Blocks need their dataset's row; what is not yet known of it is filled in below, before anyone can see it.
  const sampleCount = matrix.sampleNames.length;
  const unknown = { valueKind: 'LOG', rowCount: 0, digest: '', report: {} } as const;
  const data = {
    name,
    description: options.description,
    sampleCount,
    rowsPerBlock: rowsPerBlock(sampleCount),
    ...unknown,
  };
  const dataset = await claimName('a dataset', name, db.dataset.create({ data }));
  const { labels, sums, profile, digest } = await storeValues(db, dataset, { file, matrix, kind: options.values });
  notes.unshift(...matrix.notes);
  const valueKind = options.values ?? guessValueKind(file, profile, notes);

  progress(0.9, 'Storing rows and samples');
  const identifiers = options.probes
    ? await mapProbes(context.open(options.probes), labels, options.probeColumn ?? undefined, notes)
    : null;
  const datasetId = dataset.id;
  const rows = labels.map((label, position) => ({
    datasetId,
    position,
    label,
    identifiers: identifiers?.[position] ?? [],
  }));
  const totals = sums.totals();
  const samples = matrix.sampleNames.map((sample, position) => ({
    datasetId,
    position,
    name: requireShortLabel(sample, file.name),
    total: totals[position],
  }));
  await insertRows(db, 'DatasetRow', rows);
  await insertRows(db, 'Sample', samples);
  await db.attribute.createMany({ data: attributes.map((attribute) => ({ datasetId, ...attribute })) });

  const report: ImportReport = {
    summary:
      `Dataset "${name}": ${counted(labels.length, 'row')} × ${counted(sampleCount, 'sample')}, ` +
      `${valueKind.toLowerCase()}, ${counted(attributes.length, 'attribute')}.`,
    counts: countsOf({
      rows: labels.length,
      samples: sampleCount,
      attributes: attributes.length,
      missing: sums.missingCount,
    }),
    notes,
    files,
  };
  await db.dataset.update({
    where: { id: datasetId },
    data: {
      valueKind,
      digest,
      rowCount: labels.length,
      probeMapDigest: identifiers && digestOf(identifiers),
      subjectAttribute: subject,
      studyId: options.study ? (await ensureStudy(db, options.study)).id : null,
      report: toJson(report),
    },
  });
  return report;
}
