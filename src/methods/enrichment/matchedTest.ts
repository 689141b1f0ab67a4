import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { stratifiedExact } from '../statistics/stratifiedExact.js';

const STRATA = 20;

/** log10 p for a term's genes. Any `removed` ones among them leave both the term and the universe. */
export type MatchedTest = (genes: Int32Array, removed?: Int32Array) => number;

/** Strata of equal size; genes that tie stay together, in the stratum of the first of them. */
function stratify(universe: Int32Array, precision: ArrayLike<number>): Uint8Array {
  const order = ascendingOrder(Float64Array.from(universe, (gene) => precision[gene]));
  const stratumOf = new Uint8Array(precision.length);
  order.forEach((index, rank) => {
    const [gene, previous] = [universe[index], universe[order[rank - 1]]];
    const isTied = rank > 0 && precision[gene] === precision[previous];
    stratumOf[gene] = isTied ? stratumOf[previous] : Math.floor((rank * STRATA) / universe.length);
  });
  return stratumOf;
}

/**
 * Fisher's test among genes that were measured about equally well. Precise genes are selected more easily and gather
 * in certain terms, which would otherwise look enriched whichever genes had changed. `precision` is any measure that
 * orders the genes by it, either way.
 */
export function createMatchedTest(
  universe: Int32Array,
  { selected, precision }: { selected: Uint8Array; precision: ArrayLike<number> },
): MatchedTest {
  const stratumOf = stratify(universe, precision);
  const whole = Array.from({ length: STRATA }, () => ({ size: 0, selected: 0 }));
  for (const gene of universe) {
    whole[stratumOf[gene]].size++;
    whole[stratumOf[gene]].selected += selected[gene];
  }
  const strata = whole.map(({ size, selected }) => ({ size, selected, annotated: 0 }));
  const annotated = new Int32Array(STRATA);
  return (genes, removed) => {
    let hits = 0;
    for (let index = 0; index < genes.length; index++) {
      annotated[stratumOf[genes[index]]]++;
      hits += selected[genes[index]];
    }
    for (let index = 0; index < STRATA; index++) {
      const stratum = strata[index];
      stratum.size = whole[index].size;
      stratum.selected = whole[index].selected;
      stratum.annotated = annotated[index];
      annotated[index] = 0;
    }
    removed?.forEach((gene) => {
      const stratum = strata[stratumOf[gene]];
      stratum.size--;
      stratum.annotated--;
      stratum.selected -= selected[gene];
      hits -= selected[gene];
    });
    return stratifiedExact(strata, hits);
  };
}
