import { growMemory } from '../growMemory';

/** The doubles to rank; NaN is missing. */
export const values: usize = (__heap_base + 15) & ~15;
/** The values present, in ascending order once sorted. */
export let sorted: usize;
/** In 32 bits: the index that each of these has among `values`, and twice its mean rank counted from 0. */
export let order: usize;
export let ranks: usize;
/** In 32 bits: each value's group, and each group's size. */
export let groups: usize;
export let groupSizes: usize;
/** Two doubles for each group: its sum of `ranks`, and its median. */
export let groupSummaries: usize;
/** Scratch space, of 32 bits a value. */
export let keys: usize;
export let spare: usize;

/** Lays the memory out for so many values, in at most as many groups. */
export function reserve(capacity: i32): void {
  // Vector loops run a little past the end.
  const words = 4 * ((capacity + 11) & ~3);
  sorted = values + 2 * words;
  order = sorted + 2 * words;
  ranks = order + words;
  groups = ranks + words;
  groupSizes = groups + words;
  keys = groupSizes + words;
  spare = keys + words;
  groupSummaries = spare + words;
  growMemory(groupSummaries + 4 * words);
}
