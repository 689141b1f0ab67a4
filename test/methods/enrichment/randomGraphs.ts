import fc from 'fast-check';
import { genesByTerm } from '../../../src/methods/enrichment/genesByTerm.js';
import { Random } from '../../../src/methods/Random.js';

/** Graphs with several roots and parents, their terms in no order, and a selection that favours some terms. */
export const randomGraphs = fc.integer().map((seed) => {
  const random = new Random(seed);
  const order = random.shuffle(Array.from({ length: 2 + random.integer(14) }, (_, term) => term));
  const parents = order.map(() => []);
  order.forEach((term, place) => (parents[term] = random.shuffle(order.slice(0, place)).slice(0, random.integer(4))));
  const termsOfGene = Array.from({ length: 80 }, () => random.shuffle([...order]).slice(0, random.integer(3)));
  const selected = Uint8Array.from(termsOfGene, (terms) =>
    Number(random.uniform() < (terms.some((term) => term % 5 === 0) ? 0.9 : 0.05)),
  );
  return { graph: { members: genesByTerm(termsOfGene, parents), parents }, selected, order };
});

/** A term and all its ancestors. */
export const lineage = (parents, term) => [...new Set([term, ...parents[term].flatMap((up) => lineage(parents, up))])];

export const range = (from, to) => Int32Array.from({ length: to - from }, (_, index) => from + index);
