/** A column is redundant when less than this share of its length is new, as in R's `lm`. */
const RANK_TOLERANCE = 1e-7;

/**
 * An orthonormal basis for a model's columns, built by modified Gram–Schmidt on weighted observations.
 * The levels of one factor, the blocks, are taken out by subtracting their means (the Frisch–Waugh–Lovell theorem),
 * so hundreds of subjects cost no more than an intercept.
 */
export class BlockedBasis {
  /** The number of basis vectors, blocks aside. */
  size = 0;
  /** The dimensions that neither the blocks nor the basis span. */
  residualDf = 0;
  /** The column last added or projected, in terms of the first `size` basis vectors. */
  readonly coordinates: Float64Array;
  /** What is left of that column, times the roots of the weights; 0 where an observation is missing. */
  readonly residual: Float64Array;
  /** Its weighted sum of squares. */
  squares = 0;
  private readonly vectors: Float64Array[];
  private readonly weights: Float64Array;
  private readonly rootWeights: Float64Array;
  private readonly blockWeights: Float64Array;
  private readonly blockSums: Float64Array;

  constructor(
    private readonly blockOf: Int32Array,
    blockCount: number,
    capacity: number,
  ) {
    this.coordinates = new Float64Array(capacity);
    this.vectors = Array.from({ length: capacity }, () => new Float64Array(blockOf.length));
    this.residual = new Float64Array(blockOf.length);
    this.weights = new Float64Array(blockOf.length);
    this.rootWeights = new Float64Array(blockOf.length);
    this.blockWeights = new Float64Array(blockCount);
    this.blockSums = new Float64Array(blockCount);
    this.reset(this.residual);
  }

  /** Empties the basis and restricts it to the observations where `values` is not NaN. Weights are positive. */
  reset(values: Float64Array, weights?: Float64Array): void {
    this.size = 0;
    this.residualDf = 0;
    clear(this.blockWeights);
    for (let row = 0; row < values.length; row++) {
      const weight = Number.isNaN(values[row]) ? 0 : weights ? weights[row] : 1;
      this.weights[row] = weight;
      this.rootWeights[row] = Math.sqrt(weight);
      if (weight > 0 && this.blockWeights[this.blockOf[row]] > 0) this.residualDf++;
      this.blockWeights[this.blockOf[row]] += weight;
    }
  }

  /** Extends the basis by the column, unless it is redundant; says whether it did. */
  add(column: Float64Array): boolean {
    const length = Math.sqrt(this.project(column));
    if (length <= RANK_TOLERANCE * Math.sqrt(this.squares)) return false;
    const vector = this.vectors[this.size];
    for (let row = 0; row < vector.length; row++) vector[row] = this.residual[row] / length;
    this.coordinates[this.size++] = length;
    this.residualDf--;
    return true;
  }

  /** The most that any observation decides of its own fitted value, beyond what the blocks do. */
  largestLeverage(): number {
    const leverages = new Float64Array(this.residual.length);
    for (const vector of this.vectors.slice(0, this.size))
      vector.forEach((value, row) => (leverages[row] += value ** 2));
    return leverages.reduce((most, leverage) => Math.max(most, leverage));
  }

  /** Sets `coordinates` and returns the residual sum of squares. */
  project(column: Float64Array): number {
    const { blockOf, blockWeights, blockSums, weights, rootWeights, residual } = this;
    clear(blockSums);
    let squares = 0;
    for (let row = 0; row < residual.length; row++) {
      if (weights[row] === 0) continue;
      blockSums[blockOf[row]] += weights[row] * column[row];
      squares += weights[row] * column[row] * column[row];
    }
    this.squares = squares;
    for (let row = 0; row < residual.length; row++) {
      const block = blockOf[row];
      residual[row] = weights[row] && rootWeights[row] * (column[row] - blockSums[block] / blockWeights[block]);
    }
    clear(this.coordinates);
    for (let index = 0; index < this.size; index++) {
      const vector = this.vectors[index];
      const coordinate = dot(vector, residual);
      for (let row = 0; row < residual.length; row++) residual[row] -= coordinate * vector[row];
      this.coordinates[index] = coordinate;
    }
    return dot(residual, residual);
  }
}

function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/** For so few values, a call of `fill` costs more than the loop. */
function clear(values: Float64Array): void {
  for (let index = 0; index < values.length; index++) values[index] = 0;
}
