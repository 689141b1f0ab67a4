import { instantiate } from '../../generated/assembly/ranks.js';

type Global = 'values' | 'sorted' | 'order' | 'groups' | 'groupSizes' | 'groupSummaries' | 'tieSum';

/** The exports of assembly/ranks, where they are described. */
interface Kernels extends Record<Global, { readonly value: number }> {
  readonly memory: { readonly buffer: ArrayBuffer };
  reserve(capacity: number): void;
  sort(length: number): number;
  sortWithGroups(length: number): void;
  summarizeGroups(length: number, groupCount: number): number;
}

type Views = Record<'values' | 'sorted' | 'groupSummaries', Float64Array> &
  Record<'order' | 'groups' | 'groupSizes', Int32Array>;

export const rankKernels = instantiate() as Kernels;
let views: Views | undefined;

/** The kernels' memory, with room for so many values. The whole thread shares it, so nothing may be kept there. */
export function rankMemory(capacity: number): Views {
  if (views && views.values.length >= capacity) return views;
  rankKernels.reserve(capacity);
  const { buffer } = rankKernels.memory;
  return (views = {
    values: new Float64Array(buffer, rankKernels.values.value, capacity),
    groups: new Int32Array(buffer, rankKernels.groups.value, capacity),
    groupSizes: new Int32Array(buffer, rankKernels.groupSizes.value, capacity),
    sorted: new Float64Array(buffer, rankKernels.sorted.value, capacity),
    order: new Int32Array(buffer, rankKernels.order.value, capacity),
    groupSummaries: new Float64Array(buffer, rankKernels.groupSummaries.value, 2 * capacity),
  });
}
