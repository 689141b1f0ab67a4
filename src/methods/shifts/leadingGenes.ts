import { ascendingOrder } from '../statistics/ascendingOrder.js';

/** The genes from the highest score down. */
export function descendingOrder(scores: Float64Array): Int32Array {
  return ascendingOrder(scores.map((score) => -score));
}

/**
 * Gives a set's genes up to the peak of its running sum, the strongest first: the leading edge of Subramanian et al.
 * (2005). Going down all genes, or up them for a fall, the sum rises by each member's share of the set's scores and
 * falls evenly at every other gene. The next set's genes overwrite the last's.
 */
export function createLeadingGenes(scores: Float64Array): (genes: Int32Array, up: boolean) => Int32Array {
  const order = descendingOrder(scores);
  const placeOf = new Int32Array(order.length);
  order.forEach((gene, place) => (placeOf[gene] = place));
  const last = order.length - 1;
  const isMember = new Int32Array((order.length >> 5) + 1);
  const sizes = scores.map(Math.abs);
  const falling = order.toReversed();
  const met = new Int32Array(order.length);
  return (genes, up) => {
    let total = 0;
    for (let member = 0; member < genes.length; member++) {
      const place = up ? placeOf[genes[member]] : last - placeOf[genes[member]];
      isMember[place >> 5] |= 1 << (place & 31);
      total += sizes[genes[member]];
    }
    const geneAt = up ? order : falling;
    const others = Math.max(1, order.length - genes.length);
    let gained = 0;
    let peak = 0;
    let count = 0;
    // Reading the bits in order sorts the places, and clears them for the next set.
    for (let word = 0, member = 0; member < genes.length; word++) {
      for (let bits = isMember[word]; bits !== 0; bits &= bits - 1, member++) {
        const place = 32 * word + 31 - Math.clz32(bits & -bits);
        met[member] = geneAt[place];
        gained += sizes[met[member]] / total;
        const height = gained - (place - member) / others;
        if (height <= peak || Number.isNaN(height)) continue;
        peak = height;
        count = member + 1;
      }
      isMember[word] = 0;
    }
    return met.subarray(0, count);
  };
}
