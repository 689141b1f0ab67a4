import { FormatError } from '../../formats/FormatError.js';
import type { StudyTitle } from '../../formats/matrix/Matrix.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { BlockWriter, rowsPerBlock } from '../../store/matrixBlocks.js';
import { type Database, toJson } from '../../store/Store.js';
import { claimName } from '../lookUp.js';
import { ensureStudy } from '../studies.js';
import { type DatasetImport, DatasetScan } from './DatasetScan.js';
import type { ImportContext } from './ImportContext.js';
import type { ImportReport } from './ImportReport.js';
import { restoreCounts } from './restoreCounts.js';

/** The study that was asked for, else the one that the file names, which is then described by the file's title. */
async function studyIdFor(db: Database, asked: string | null | undefined, study?: StudyTitle): Promise<number | null> {
  const name = asked ?? study?.accession;
  if (!name) return null;
  const { id } = await ensureStudy(db, name);
  if (name === study?.accession) {
    await db.study.updateMany({ where: { id, description: null }, data: { description: study.title } });
  }
  return id;
}

async function store(context: ImportContext, options: DatasetImport, scan: DatasetScan): Promise<ImportReport> {
  const { db, name, progress } = context;
  const { matrix, labels } = scan;
  const { attributes, subject } = scan.typed;
  const { study } = scan.files.sheet;

  // Blocks need their dataset's row; what is not yet known of it is filled in below, before anyone can see it.
  const sampleCount = matrix.sampleNames.length;
  const unknown = { valueKind: 'LOG', rowCount: 0, digest: '', report: {} } as const;
  const description = options.description ?? study?.title;
  const data = { name, description, sampleCount, rowsPerBlock: rowsPerBlock(sampleCount), ...unknown };
  const dataset = await claimName('a dataset', name, db.dataset.create({ data }));
  const writer = new BlockWriter(db, dataset);
  await scan.readRows((values) => writer.add(values));
  const written = { values: await writer.finish(), totals: scan.sums.totals() };
  const told = scan.tellValueKind();
  if (!told) throw new FormatError(matrix.file, scan.unknownKind);
  const { kind: valueKind, restoration } = told;
  // Only the last value shows that all are logarithms of counts, so those are stored first and then replaced.
  const { values, totals } = restoration
    ? await restoreCounts(db, { ...dataset, rowCount: labels.length }, restoration)
    : written;
  const digest = digestOf({ samples: matrix.sampleNames, labels, values });
  const identifiers = await scan.mapProbes();

  progress(0.93, 'Storing rows and samples');
  const datasetId = dataset.id;
  const rows = labels.map((label, position) => ({
    datasetId,
    position,
    label,
    identifiers: identifiers?.[position] ?? [],
  }));
  const samples = matrix.sampleNames.map((name, position) => ({ datasetId, position, name, total: totals[position] }));
  await insertRows(db, 'DatasetRow', rows);
  await insertRows(db, 'Sample', samples);
  await db.attribute.createMany({ data: attributes.map((attribute) => ({ datasetId, ...attribute })) });

  const report = scan.report(`Dataset "${name}"`, valueKind);
  await db.dataset.update({
    where: { id: datasetId },
    data: {
      valueKind,
      digest,
      rowCount: labels.length,
      probeMapDigest: identifiers && digestOf(identifiers),
      subjectAttribute: subject,
      studyId: await studyIdFor(db, options.study, study),
      report: toJson(report),
    },
  });
  return report;
}

export function importDataset(context: ImportContext, options: DatasetImport): Promise<ImportReport> {
  return DatasetScan.run(context, options, (scan) => store(context, options, scan));
}
