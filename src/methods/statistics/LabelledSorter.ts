import { rankKernels, rankMemory } from './rankKernels.js';

/**
 * Sorts numbers together with an integer label each, stably and in close to linear time. The built-in sort is many
 * times slower and could not carry the labels.
 */
export class LabelledSorter {
  readonly values: Float64Array;
  readonly labels: Int32Array;

  constructor(capacity: number) {
    this.values = new Float64Array(capacity);
    this.labels = new Int32Array(capacity);
  }

  /** Puts the first `count` of `values`, none of them NaN, in ascending order; `labels` follow them. */
  sort(count: number): void {
    const memory = rankMemory(count);
    memory.values.set(this.values.subarray(0, count));
    memory.groups.set(this.labels.subarray(0, count));
    rankKernels.sortWithGroups(count);
    this.values.set(memory.sorted.subarray(0, count));
    this.labels.set(memory.order.subarray(0, count));
  }
}
