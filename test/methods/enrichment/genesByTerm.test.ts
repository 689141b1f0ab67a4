import fc from 'fast-check';
import { genesByTerm } from '../../../src/methods/enrichment/genesByTerm.js';
import { range } from '../statistics/expectations.js';

const listed = (termsOfGene, parents) => genesByTerm(termsOfGene, parents).map((genes) => [...genes]);

test('a gene counts once, however many paths or repeated annotations reach a term', () => {
  const diamond = [[], [0], [0], [1, 2], []];
  expect(listed([[3, 3, 1], [], [2]], diamond)).toEqual([[0, 2], [0], [0, 2], [0], []]);
});

test('without edges, annotations stay direct', () => {
  expect(listed([[1], [0, 1]], [[], []])).toEqual([[1], [0, 1]]);
});

test('agrees with a recursive search on random graphs', () => {
  const terms = fc.array(fc.nat(11), { maxLength: 3 });
  const property = fc.property(fc.array(terms), fc.array(terms, { minLength: 12, maxLength: 12 }), (direct, edges) => {
    const parents = edges.map((candidates, term) => candidates.filter((parent) => parent < term));
    const reaches = (from, to) => from === to || parents[from].some((parent) => reaches(parent, to));
    const genesOf = (term) => range(direct.length).filter((gene) => direct[gene].some((own) => reaches(own, term)));
    expect(listed(direct, parents)).toEqual(range(12).map(genesOf));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
