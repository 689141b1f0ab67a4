import { ascendingOrder } from './ascendingOrder.js';

/** The adjusted p-values of Benjamini and Hochberg (1995), a running minimum from the largest p; log10 in and out. */
export function benjaminiHochberg(log10P: ArrayLike<number>): Float64Array {
  const order = ascendingOrder(log10P);
  const adjusted = new Float64Array(order.length);
  let least = 0;
  for (let rank = order.length; rank >= 1; rank--) {
    const index = order[rank - 1];
    least = Math.min(least, log10P[index] + Math.log10(order.length / rank));
    adjusted[index] = least;
  }
  return adjusted;
}
