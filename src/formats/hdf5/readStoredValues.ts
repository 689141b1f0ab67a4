import type { Progress } from '../../base/Progress.js';
import { quote } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { Hdf5File } from './Hdf5File.js';

/** Takes one value by its indexes as they are stored: `major` is the slower one. */
export type TakeValue = (major: number, minor: number, value: number) => void;

export interface StoredValues {
  path: string;
  /** The lengths of the major and the minor axis. */
  shape: [number, number];
  take: TakeValue;
  progress?: Progress;
}

const VALUES_PER_READ = 2 ** 21;

/** Reads of whole chunks unpack each chunk once. */
function inWholeChunks(wanted: number, chunk: number): number {
  return chunk * Math.max(1, Math.floor(wanted / chunk));
}

function refuseInfinite({ file }: Hdf5File, path: string, values: Float64Array): Float64Array {
  if (!values.includes(Infinity) && !values.includes(-Infinity)) return values;
  throw new FormatError(
    file,
    `${quote(path)} has an infinite value, as the logarithm of 0 is. Put NaN in its place, or add a small number before taking logarithms.`,
  );
}

export async function readDense(hdf5: Hdf5File, { path, shape, take, progress }: StoredValues): Promise<void> {
  const [rows, columns] = shape;
  const [chunkRows, chunkColumns] = (await hdf5.describe(path))!.chunks ?? [1, columns];
  const height = inWholeChunks(VALUES_PER_READ / columns, chunkRows);
  const width = inWholeChunks(VALUES_PER_READ / height, chunkColumns);
  for (let top = 0; top < rows; top += height) {
    for (let left = 0; left < columns; left += width) {
      const [bottom, right] = [Math.min(top + height, rows), Math.min(left + width, columns)];
      const values = refuseInfinite(hdf5, path, await hdf5.numbers(path, [top, bottom], [left, right]));
      for (let row = top, at = 0; row < bottom; row++) {
        for (let column = left; column < right; column++) take(row, column, values[at++]);
      }
    }
    progress?.(top / rows);
  }
}

/** Reads a compressed sparse matrix: a group of `data`, `indices` and `indptr`, as SciPy defines them. */
export async function readSparse(hdf5: Hdf5File, { path, shape, take, progress }: StoredValues): Promise<void> {
  const [majorCount, minorCount] = shape;
  const [data, indices, indptr] = ['data', 'indices', 'indptr'].map((name) => `${path}/${name}`);
  const misfit = hdf5.damaged(`the parts of the sparse matrix ${quote(path)} do not fit together`);
  const count = await hdf5.lengthOf(data);
  const fits = (await hdf5.lengthOf(indices)) === count && (await hdf5.lengthOf(indptr)) === majorCount + 1;
  if (!fits || count > 2 * majorCount * minorCount) throw misfit;
  const starts = await hdf5.numbers(indptr, [0, majorCount + 1]);
  if (starts[majorCount] !== count || !starts.every((start, at) => (at ? start >= starts[at - 1] : start === 0))) {
    throw misfit;
  }
  const step = inWholeChunks(VALUES_PER_READ, (await hdf5.describe(data))!.chunks?.[0] ?? 1);
  for (let from = 0, major = 0; from < count; from += step) {
    const range: [number, number] = [from, Math.min(from + step, count)];
    const values = refuseInfinite(hdf5, path, await hdf5.numbers(data, range));
    const minors = await hdf5.numbers(indices, range);
    for (let at = 0; at < values.length; at++) {
      while (starts[major + 1] <= from + at) major++;
      if (!(minors[at] >= 0 && minors[at] < minorCount && Number.isInteger(minors[at]))) throw misfit;
      take(major, minors[at], values[at]);
    }
    progress?.(from / count);
  }
}
