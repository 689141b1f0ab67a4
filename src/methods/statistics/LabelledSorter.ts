/** Up to this length, a run is left to the insertion sort. */
const SMALL_RUN = 24;
const MOST_DIGIT_BITS = 11;
const WORKSPACE_SIZE = 2 ** 18;

// V8 compiles the addresses and lengths of constant arrays into the loops, which makes the sort three times faster.
const workValues = new Float64Array(WORKSPACE_SIZE);
const workLabels = new Int32Array(WORKSPACE_SIZE);
const cells = new Int32Array(WORKSPACE_SIZE);
const spareValues = new Float64Array(WORKSPACE_SIZE);
const spareLabels = new Int32Array(WORKSPACE_SIZE);
const spareCells = new Int32Array(WORKSPACE_SIZE);
const lowCursors = new Int32Array(2 ** MOST_DIGIT_BITS);
const highCursors = new Int32Array(2 ** MOST_DIGIT_BITS);
/** Start and end of each run that is still to be ordered. */
const pending: number[] = [];

/**
 * Sorts numbers together with an integer label each, in close to linear time. The range is cut into many more equal
 * cells than there are values, and a two-digit radix sort orders the values by cell; crowded cells are cut again, and
 * an insertion sort finishes. The built-in sort is several times slower and could not carry the labels.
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
    const { values, labels } = this;
    if (count <= SMALL_RUN) insertionSort(values, labels, count);
    else if (count <= WORKSPACE_SIZE) cellSort(values.subarray(0, count), labels.subarray(0, count));
    else comparisonSort(values.subarray(0, count), labels.subarray(0, count));
  }
}

function cellSort(values: Float64Array, labels: Int32Array): void {
  workValues.set(values);
  workLabels.set(labels);
  pending.push(0, values.length);
  while (pending.length > 0) {
    const end = pending.pop()!;
    orderByCell(pending.pop()!, end);
  }
  values.set(workValues.subarray(0, values.length));
  labels.set(workLabels.subarray(0, values.length));
  insertionSort(values, labels, values.length);
}

function orderByCell(start: number, end: number): void {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let index = start; index < end; index++) {
    const value = workValues[index];
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  if (lowest === highest) return;
  const bits = Math.min(MOST_DIGIT_BITS, 30 - Math.clz32(end - start));
  const scale = ((1 << (2 * bits)) - 1) / (highest - lowest);
  if (scale === 0 || scale === Infinity) {
    // The range is infinite, or too narrow to divide.
    comparisonSort(workValues.subarray(start, end), workLabels.subarray(start, end));
    return;
  }
  for (let index = start; index < end; index++) cells[index] = (workValues[index] - lowest) * scale;
  radixSort(start, end, bits);
  queueCrowdedCells(start, end);
}

function radixSort(start: number, end: number, bits: number): void {
  const mask = (1 << bits) - 1;
  lowCursors.fill(0, 0, mask + 1);
  highCursors.fill(0, 0, mask + 1);
  for (let index = start; index < end; index++) {
    const cell = cells[index];
    lowCursors[cell & mask]++;
    highCursors[cell >> bits]++;
  }
  for (let digit = 0, low = start, high = start; digit <= mask; digit++) {
    const lowSize = lowCursors[digit];
    const highSize = highCursors[digit];
    lowCursors[digit] = low;
    highCursors[digit] = high;
    low += lowSize;
    high += highSize;
  }
  for (let index = start; index < end; index++) {
    const cell = cells[index];
    const position = lowCursors[cell & mask]++;
    spareCells[position] = cell;
    spareValues[position] = workValues[index];
    spareLabels[position] = workLabels[index];
  }
  for (let index = start; index < end; index++) {
    const cell = spareCells[index];
    const position = highCursors[cell >> bits]++;
    cells[position] = cell;
    workValues[position] = spareValues[index];
    workLabels[position] = spareLabels[index];
  }
}

/** Probes a small run apart find every cell that holds twice as many values; lesser ones are not worth finding. */
function queueCrowdedCells(start: number, end: number): void {
  let probe = start;
  while (probe + SMALL_RUN < end) {
    const cell = cells[probe];
    let from = probe;
    probe += SMALL_RUN;
    if (cells[probe] !== cell) continue;
    while (from > start && cells[from - 1] === cell) from--;
    while (probe < end && cells[probe] === cell) probe++;
    pending.push(from, probe);
  }
}

function insertionSort(values: Float64Array, labels: Int32Array, count: number): void {
  for (let index = 1; index < count; index++) {
    const value = values[index];
    if (values[index - 1] <= value) continue;
    const label = labels[index];
    let position = index;
    do {
      values[position] = values[position - 1];
      labels[position] = labels[position - 1];
      position--;
    } while (position > 0 && values[position - 1] > value);
    values[position] = value;
    labels[position] = label;
  }
}

function comparisonSort(values: Float64Array, labels: Int32Array): void {
  const order = labels.map((_, index) => index).sort((first, second) => values[first] - values[second]);
  labels.set(order.map((index) => labels[index]));
  values.set(Float64Array.from(order, (index) => values[index]));
}
