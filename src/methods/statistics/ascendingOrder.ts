import { rankKernels, rankMemory } from './rankKernels.js';

/** The indexes of `values`, none of them NaN, from the smallest value to the largest; stable. */
export function ascendingOrder(values: ArrayLike<number>): Int32Array {
  const memory = rankMemory(values.length);
  memory.values.set(values);
  return memory.order.slice(0, rankKernels.sort(values.length));
}
