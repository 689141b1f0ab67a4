const SMALL_RUN = 24;
const BUCKETS_PER_VALUE = 2;

/**
 * Sorts numbers together with an integer label each, in buffers that are reused from one sort to the next. Values are
 * dealt into buckets of equal width, crowded buckets are dealt again, and an insertion sort finishes: close to linear
 * time, and several times faster than the built-in sort, which could not carry the labels.
 */
export class LabelledSorter {
  readonly values: Float64Array;
  readonly labels: Int32Array;
  private readonly spareValues: Float64Array;
  private readonly spareLabels: Int32Array;
  private readonly bucketOf: Int32Array;
  private readonly cursors: Int32Array;
  /** Start and end of each run that is still to be dealt. */
  private readonly pending: number[] = [];

  constructor(capacity: number) {
    this.values = new Float64Array(capacity);
    this.labels = new Int32Array(capacity);
    this.spareValues = new Float64Array(capacity);
    this.spareLabels = new Int32Array(capacity);
    this.bucketOf = new Int32Array(capacity);
    this.cursors = new Int32Array(capacity * BUCKETS_PER_VALUE + 1);
  }

  /** Puts the first `count` of `values`, none of them NaN, in ascending order; `labels` follow them. */
  sort(count: number): void {
    if (count > SMALL_RUN) this.deal(0, count);
    while (this.pending.length > 0) {
      const end = this.pending.pop()!;
      this.deal(this.pending.pop()!, end);
    }
    this.insertionSort(count);
  }

  private deal(start: number, end: number): void {
    const { values, labels, spareValues, spareLabels, bucketOf, cursors } = this;
    let lowest = Infinity;
    let highest = -Infinity;
    for (let index = start; index < end; index++) {
      const value = values[index];
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const lastBucket = (end - start) * BUCKETS_PER_VALUE;
    const scale = lastBucket / (highest - lowest);
    // Equal values are in order already; a range that cannot be divided is left to the insertion sort.
    if (!(scale > 0 && scale < Infinity)) return;

    cursors.fill(0, 0, lastBucket + 1);
    for (let index = start; index < end; index++) {
      const bucket = ((values[index] - lowest) * scale) | 0;
      bucketOf[index] = bucket;
      cursors[bucket]++;
      spareValues[index] = values[index];
      spareLabels[index] = labels[index];
    }
    for (let bucket = 0, position = start; bucket <= lastBucket; bucket++) {
      const size = cursors[bucket];
      if (size > SMALL_RUN) this.pending.push(position, position + size);
      cursors[bucket] = position;
      position += size;
    }
    for (let index = start; index < end; index++) {
      const position = cursors[bucketOf[index]]++;
      values[position] = spareValues[index];
      labels[position] = spareLabels[index];
    }
  }

  private insertionSort(count: number): void {
    const { values, labels } = this;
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
}
