/** Column sums of a stream of rows, skipping NaN. Rounding errors are carried along, so the rows' order does not show. */
export class RunningSums {
  missingCount = 0;
  negativeCount = 0;
  private readonly sums: Float64Array;
  private readonly errors: Float64Array;

  constructor(columns: number) {
    this.sums = new Float64Array(columns);
    this.errors = new Float64Array(columns);
  }

  add(row: Float64Array): void {
    const { sums, errors } = this;
    for (let column = 0; column < sums.length; column++) {
      const value = row[column];
      if (Number.isNaN(value)) {
        this.missingCount++;
        continue;
      }
      if (value < 0) this.negativeCount++;
      const next = sums[column] + value;
      const added = next - sums[column];
      errors[column] += sums[column] - (next - added) + (value - added);
      sums[column] = next;
    }
  }

  totals(): Float64Array {
    return this.sums.map((sum, column) => sum + this.errors[column]);
  }
}
