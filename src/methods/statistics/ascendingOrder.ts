import { LabelledSorter } from './LabelledSorter.js';

/** The indexes of `values`, none of them NaN, from the smallest value to the largest. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  const order = new Int32Array(values.length);
  const sorter = new LabelledSorter(values.length);
  // The logarithm of a p of zero goes straight to the front: it would leave the sorter no range to divide.
  let first = 0;
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    if (values[index] === -Infinity) {
      order[first++] = index;
    } else {
      sorter.values[count] = values[index];
      sorter.labels[count++] = index;
    }
  }
  sorter.sort(count);
  order.set(sorter.labels.subarray(0, count), first);
  return order;
}
