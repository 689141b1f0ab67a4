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
  return (genes, up) => {
    const places = genes.map((gene) => (up ? placeOf[gene] : last - placeOf[gene])).sort();
    const geneAt = (place: number): number => order[up ? place : last - place];
    let total = 0;
    for (const gene of genes) total += Math.abs(scores[gene]);
    let [gained, peak, count] = [0, 0, 0];
    for (let member = 0; member < places.length; member++) {
      gained += Math.abs(scores[geneAt(places[member])]) / total;
      const height = gained - (places[member] - member) / Math.max(1, order.length - genes.length);
      if (height > peak) [peak, count] = [height, member + 1];
    }
    return Array.from(places.subarray(0, count), geneAt);
  };
}
