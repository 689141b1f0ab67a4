// All arrays hold doubles. Points go in pairs, one in each lane of a vector; an odd last point is paired with zeros.
import { growMemory } from '../growMemory';

/** So many pairs are summed at a time, while they are in the cache. */
export const BLOCK_PAIRS = 32;

export let pointCount: i32;
export let pairCount: i32;
export let dimensions: i32;

/** Pairs × dimensions × 2. */
export const points: usize = (__heap_base + 15) & ~15;
/** Components × pairs × 2. */
export let responsibilities: usize;
/** By component. */
export let counts: usize;
export let scales: usize;
/** Components × dimensions. */
export let means: usize;
export let spreads: usize;
export let variances: usize;
/** Components × dimensions × dimensions. An axis is a row; models with one orientation keep it in the first. */
export let scatters: usize;
export let axes: usize;
/** Scratch space: as `points`, and as two of its pairs. */
export let movedPoints: usize;
export let movedMean: usize;
export let precisions: usize;
/** Scratch space: a square matrix, and a row of one. */
export let scratchSquare: usize;
export let scratchRow: usize;

let end: usize;

/** Kernels work on three dimensions or two pairs at a time, so each array has some room past its end. */
function take(doubles: i32): usize {
  const address = end;
  end += 16 * (doubles / 2 + dimensions + 4);
  return address;
}

/** `squareSize` is dimensions², or 0 if no model is ellipsoidal. */
export function reserve(rows: i32, columns: i32, components: i32, squareSize: i32): void {
  pointCount = rows;
  pairCount = (rows + 1) / 2;
  dimensions = columns;
  end = points;
  take(2 * pairCount * columns);
  responsibilities = take(components * 2 * pairCount);
  counts = take(components);
  scales = take(components);
  means = take(components * columns);
  spreads = take(components * columns);
  variances = take(components * columns);
  scatters = take(components * squareSize);
  axes = take(components * squareSize);
  movedPoints = take(squareSize > 0 ? 2 * pairCount * columns : 0);
  movedMean = take(2 * columns);
  precisions = take(2 * columns);
  scratchSquare = take(squareSize);
  scratchRow = take(columns);
  growMemory(end);
  memory.fill(points, 0, end - points);
}
