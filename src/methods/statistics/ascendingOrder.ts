import { LabelledSorter } from './LabelledSorter.js';

/** The indexes of `values`, none of them NaN, from the smallest value to the largest. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  const sorter = new LabelledSorter(values.length);
  sorter.values.set(values);
  for (let index = 0; index < values.length; index++) sorter.labels[index] = index;
  sorter.sort(values.length);
  return sorter.labels;
}
