import { FormatError } from '../FormatError.js';
import { readSeriesHeader } from '../geo/readSeriesHeader.js';
import type { InspectedFile } from '../inspectFile.js';
import { isBareList, isKnownMatrix } from '../matrix/readDelimited.js';
import { matchCount, matchNames } from '../samples/matchNames.js';
import { isGeneHeading, isLabelHeading, isSampleHeading, simplify } from '../table/headings.js';
import { isMissingValue, isNumber } from '../table/numbers.js';
import { Table } from '../table/Table.js';

export interface SortedFiles {
  matrices: InspectedFile[];
  /** Sample sheets, probe maps, and the features and barcodes of a MatrixMarket file. */
  companions: InspectedFile[];
  ignored: InspectedFile[];
}

/** A table with numbers, which may be a matrix, a part of one, a sample sheet or a probe map. */
interface Candidate {
  inspected: InspectedFile;
  namesSamples: boolean;
  /** Its first heading and those over text, which the parts of one matrix share. */
  kind: string;
  numberCount: number;
}

/** GDC's manifest and notes on cases, and featureCounts' summary. */
const BY_PRODUCT = /^(id\tfilename\tmd5\tsize\t|id\tsubmitter_id\tentity_type\t|Status\t.*\nAssigned\t)/;

function isByProduct({ head }: InspectedFile): boolean {
  return BY_PRODUCT.test(head.map(({ text }) => text).join('\n'));
}

/** Tells the files that hold values from those that describe them. No file is dropped on a guess. */
export async function sortFiles(files: InspectedFile[], samplesInRows: boolean): Promise<SortedFiles> {
  const ignored = files.filter(isByProduct);
  const others = files.filter((file) => !ignored.includes(file));
  if (others.length === 0) {
    throw new FormatError(
      files[0].file,
      'The file is a manifest or a summary, and has no values. Give the files that it lists.',
    );
  }
  if (others.length === 1) return { matrices: others, companions: [], ignored };
  const sparse = others.filter(({ container }) => container === 'matrixMarket');
  const found = sparse.length > 0 ? sparse : await findMatrices(others, samplesInRows);
  // With none that holds values, reading the first as a matrix says what is wrong with it.
  const matrices = new Set(found.length > 0 ? found : [others[0]]);
  return { matrices: [...matrices], companions: others.filter((file) => !matrices.has(file)), ignored };
}

async function findMatrices(files: InspectedFile[], samplesInRows: boolean): Promise<InspectedFile[]> {
  const known: InspectedFile[] = [];
  const bareLists: InspectedFile[] = [];
  const candidates: Candidate[] = [];
  for (const inspected of files) {
    const { file, container } = inspected;
    const table = container === 'table' ? await Table.open(file) : null;
    const hasValues = container === 'series' && (await readSeriesHeader(file)).table !== null;
    if (container === 'gct' || container === 'hdf5' || hasValues || (table && isKnownMatrix(table))) {
      known.push(inspected);
    } else if (table) {
      if (isBareList(table)) bareLists.push(inspected);
      const namesSamples = !samplesInRows && isSampleHeading(table.header.cells[0]);
      candidates.push({ inspected, namesSamples, kind: kindOf(table), numberCount: countNumbers(table) });
    }
  }
  // One alone may as well be a probe map.
  if (bareLists.length > 1) known.push(...bareLists);
  if (known.length > 0) return known;
  const numeric = candidates.filter(({ numberCount }) => numberCount > 0);
  if (numeric.length === 0) return files.filter(({ container }) => container === 'series').slice(0, 1);

  numeric.sort((a, b) => Number(a.namesSamples) - Number(b.namesSamples) || b.numberCount - a.numberCount);
  const [first, second] = numeric;
  const main = second && (await describes(first, await Table.open(second.inspected.file))) ? second : first;
  if (samplesInRows || main.namesSamples) return [main.inspected];
  const mainTable = await Table.open(main.inspected.file);
  const matrices: InspectedFile[] = [];
  for (const other of numeric.filter(({ kind }) => kind === main.kind)) {
    if (other === main || !(await describes(other, mainTable))) matrices.push(other.inspected);
  }
  return matrices;
}

function kindOf({ header, preview }: Table): string {
  const isText = (column: number): boolean => {
    const cells = preview.map((row) => row.cells[column] ?? '').filter((cell) => !isMissingValue(cell));
    return cells.filter(isNumber).length * 2 < cells.length;
  };
  return header.cells
    .filter((_, column) => column === 0 || isText(column))
    .map(simplify)
    .join();
}

/** The numbers in the first rows, other than identifiers. */
function countNumbers({ header, preview }: Table): number {
  const isValueColumn = header.cells.map((heading, column) => column > 0 && !isGeneHeading(heading));
  return preview.reduce(
    (sum, { cells }) => sum + cells.filter((cell, at) => isValueColumn[at] && isNumber(cell)).length,
    0,
  );
}

/** Whether a column of the candidate lists the columns of the table, as a sample sheet does. */
async function describes({ inspected }: Candidate, { header }: Table): Promise<boolean> {
  const names = header.cells.slice(1);
  const sheet = await Table.open(inspected.file);
  return sheet.header.cells.slice(0, 50).some((heading, column) => {
    const cells = sheet.preview.map((row) => row.cells[column] ?? '');
    // Counts would match samples that are named by numbers.
    if (column > 0 && !isLabelHeading(heading) && cells.some(isNumber)) return false;
    return matchCount(matchNames(names, cells)) * 2 >= Math.max(1, Math.min(names.length, cells.length));
  });
}
