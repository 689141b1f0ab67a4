/** A column is redundant when less than this share of its length is new, as in R's `qr`. */
const RANK_TOLERANCE = 1e-7;

/**
 * The Householder reflections of a QR decomposition (Golub and Van Loan 2013, section 5.2), a column at a time. Unlike
 * Gram–Schmidt they also give a basis for what the columns leave, which is the one that R's `qr.qty` uses.
 */
export class Reflections {
  count = 0;
  /** The last column's coordinate on its own basis vector. */
  diagonal = 0;
  private readonly normals: Float64Array[] = [];

  /** Forgets the columns, and keeps their memory. */
  clear(): void {
    this.count = 0;
  }

  /** Takes in a column, unless it is redundant. */
  add(column: ArrayLike<number>): void {
    const first = this.count;
    const normal = (this.normals[first] ??= new Float64Array(column.length));
    normal.set(column);
    this.rotate(normal);
    let [known, fresh] = [0, 0];
    for (let row = 0; row < first; row++) known += normal[row] * normal[row];
    for (let row = first; row < normal.length; row++) fresh += normal[row] * normal[row];
    if (fresh <= RANK_TOLERANCE ** 2 * (known + fresh)) return;
    const length = normal[first] < 0 ? -Math.sqrt(fresh) : Math.sqrt(fresh);
    for (let row = first; row < normal.length; row++) normal[row] /= length;
    normal[first]++;
    this.diagonal = -length;
    this.count++;
  }

  /** Turns a vector, in place, into its coordinates: `count` on the columns' span, and then those beyond it. */
  rotate(vector: Float64Array): Float64Array {
    for (let first = 0; first < this.count; first++) {
      const normal = this.normals[first];
      let product = 0;
      for (let row = first; row < vector.length; row++) product += normal[row] * vector[row];
      product /= normal[first];
      for (let row = first; row < vector.length; row++) vector[row] -= product * normal[row];
    }
    return vector;
  }
}
