import { ascendingOrder } from './ascendingOrder.js';

const TIED_STATISTICS = 1e-9;
/** The change in log10 p for each unit of a large chi-square statistic. */
const TAIL_SLOPE = Math.LOG10E / 2;

/**
 * For each gene, the number of genes that are strictly stronger. A gene ties with its neighbour in the ranking when
 * their p-values are as close as those of two Kruskal–Wallis statistics 1e-9 apart, so that rounding orders nothing.
 */
export function rankGenes(log10P: ArrayLike<number>): Int32Array {
  const order = ascendingOrder(log10P);
  const ranks = new Int32Array(order.length);
  for (let position = 1; position < order.length; position++) {
    const gene = order[position];
    const previous = order[position - 1];
    ranks[gene] = areTied(log10P[previous], log10P[gene]) ? ranks[previous] : position;
  }
  return ranks;
}

function areTied(stronger: number, weaker: number): boolean {
  // Towards p = 1 the tail flattens, and a fixed tolerance would join genes whose statistics differ.
  return stronger === weaker || weaker - stronger <= TIED_STATISTICS * Math.min(TAIL_SLOPE, -weaker);
}
