import { indexes } from '../../base/collections.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';

/** The genes from the highest score down. */
export function descendingOrder(scores: Float64Array): Int32Array {
  return ascendingOrder(scores.map((score) => -score));
}

/**
 * Gives a set's genes up to the peak of its running sum, the strongest first: the leading edge of Subramanian et al.
 * (2005). Going down all genes, or up them for a fall, the sum rises by each member's share of the set's scores and
 * falls evenly at every other gene.
 */
export function createLeadingGenes(scores: Float64Array): (genes: Int32Array, up: boolean) => number[] {
  const order = descendingOrder(scores);
  const placeOf = new Int32Array(order.length);
  order.forEach((gene, place) => (placeOf[gene] = place));
  const last = order.length - 1;
  const isMember = new Int32Array((order.length >> 5) + 1);
  const [places, sizes] = [new Int32Array(order.length), scores.map(Math.abs)];
  return (genes, up) => {
    let total = 0;
    for (let member = 0; member < genes.length; member++) {
      const place = up ? placeOf[genes[member]] : last - placeOf[genes[member]];
      isMember[place >> 5] |= 1 << (place & 31);
      total += sizes[genes[member]];
    }
    // Reading the bits in order sorts the places, and clears them for the next set.
    for (let word = 0, member = 0; member < genes.length; word++) {
      for (; isMember[word] !== 0; isMember[word] &= isMember[word] - 1) {
        places[member++] = 32 * word + 31 - Math.clz32(isMember[word] & -isMember[word]);
      }
    }
    const geneAt = (member: number): number => order[up ? places[member] : last - places[member]];
    let [gained, peak, count] = [0, 0, 0];
    for (let member = 0; member < genes.length; member++) {
      gained += sizes[geneAt(member)] / total;
      const height = gained - (places[member] - member) / Math.max(1, order.length - genes.length);
      if (height > peak) [peak, count] = [height, member + 1];
    }
    return indexes(count).map(geneAt);
  };
}
