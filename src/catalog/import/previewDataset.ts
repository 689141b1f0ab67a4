import type { DatasetPreview as PublicPreview } from '../../generated/graphql.js';
import { type DatasetImport, DatasetScan } from './DatasetScan.js';
import type { ImportContext } from './ImportContext.js';
import type { ImportReport } from './ImportReport.js';

export interface DatasetPreview extends Omit<PublicPreview, 'resolution'> {
  /** The matrix's file. */
  name: string;
  /** Every row's, so that they can be resolved against any annotation set without reading the files again. */
  labels: string[];
  /** What the probe map gives for each label; null without one. */
  identifiers: string[] | null;
}

const [ROWS_SHOWN, SAMPLES_SHOWN, LEVELS_SHOWN, NAMES_SHOWN] = [10, 20, 20, 1000];

/** Reads a dataset's files as its import would, and stores nothing of them. */
export function previewDataset(
  context: ImportContext,
  options: DatasetImport,
): Promise<ImportReport & { preview: DatasetPreview }> {
  return DatasetScan.run(context, options, async (scan) => {
    const { matrix, labels, typed } = scan;
    const { sheet, roles } = scan.files;
    const firstValues: number[][] = [];
    const keepFirst = (values: Float64Array): void => {
      if (firstValues.length < ROWS_SHOWN) firstValues.push([...values.subarray(0, SAMPLES_SHOWN)]);
    };
    await scan.readRows(keepFirst, { profiles: true });
    const told = scan.tellValueKind();
    const identifiers = await scan.mapProbes();
    const asStored = (value: number): number | null =>
      Number.isNaN(value) ? null : (told?.restoration?.restore(value) ?? value);
    const { columns = [] } = matrix;
    const sampleCount = matrix.sampleNames.length;
    const preview: DatasetPreview = {
      name: matrix.file.name,
      format: matrix.format,
      files: roles,
      title: sheet.study?.title ?? null,
      tables: matrix.tables && matrix.tables.names.length > 1 ? matrix.tables.names : [],
      table: matrix.tables?.chosen ?? null,
      rowCount: labels.length,
      sampleCount,
      valueKind: told?.kind ?? null,
      valueKindSource: told?.source ?? null,
      valueSummary: scan.profile.describe(),
      firstSamples: matrix.sampleNames.slice(0, SAMPLES_SHOWN),
      firstRows: firstValues.map((values, row) => ({ label: labels[row], values: values.map(asStored) })),
      columns,
      columnsSetAside: columns.filter(({ role }) => role === 'SET_ASIDE').map(({ name }) => name),
      matchedSampleCount: sheet.attributes.length > 0 ? sampleCount - sheet.unmatchedSamples.length : 0,
      unmatchedSamples: sheet.unmatchedSamples.slice(0, NAMES_SHOWN),
      unusedEntries: sheet.unusedEntries.slice(0, NAMES_SHOWN),
      attributes: typed.attributes.map(({ name, kind, levels }) => ({
        name,
        kind,
        levelCount: levels.length,
        firstLevels: levels.slice(0, LEVELS_SHOWN),
      })),
      subject: typed.subject,
      labels,
      identifiers: identifiers?.map((genes) => genes.join(' /// ')) ?? null,
    };
    return { ...scan.report('Preview, not stored', told?.kind ?? null), preview };
  });
}
