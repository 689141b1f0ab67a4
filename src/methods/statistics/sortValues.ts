import { rankKernels, rankMemory } from './rankKernels.js';

/** The values that are not NaN, ascending, as a view that the thread's next sort or rank test overwrites. */
export function sortValues(values: Float64Array): Float64Array {
  const memory = rankMemory(values.length);
  memory.values.set(values);
  return memory.sorted.subarray(0, rankKernels.sort(values.length));
}
