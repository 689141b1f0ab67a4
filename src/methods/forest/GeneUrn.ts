import { Random } from '../Random.js';

/** Draws positions in a list of genes without replacement, in an order that depends on the seed alone. */
export class GeneUrn {
  private readonly positions: Int32Array;
  private drawn = 0;

  constructor(geneCount: number) {
    this.positions = new Int32Array(geneCount).map((_, position) => position);
  }

  /** The first `count` positions in the seed's order. The next draw overwrites them. */
  draw(seed: number, count: number): Int32Array {
    const { positions, drawn } = this;
    // Only the places of the genes drawn last, and the front where they now stand, are out of order.
    for (let index = 0; index < drawn; index++) {
      const position = positions[index];
      if (position >= drawn) positions[position] = position;
      positions[index] = index;
    }
    const random = new Random(seed);
    for (let index = 0; index < count; index++) {
      const other = index + random.integer(positions.length - index);
      const position = positions[other];
      positions[other] = positions[index];
      positions[index] = position;
    }
    this.drawn = count;
    return positions.subarray(0, count);
  }
}
