import fc from 'fast-check';
import { testTerms } from '../../../src/methods/enrichment/testTerms.js';
import { testTermsInGraph } from '../../../src/methods/enrichment/testTermsInGraph.js';
import { lineage, randomGraphs, range } from './randomGraphs.js';

const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

function naive({ graph: { members, parents }, selected, order }, { algorithm, minTermSize }) {
  const removed = members.map(() => new Set());
  const universe = [...new Set(members.flatMap((genes) => [...genes]))];
  const hits = (genes) => genes.filter((gene) => selected[gene]).length;
  const pOfTerm = members.map(() => 1);
  for (const term of order.toReversed()) {
    if (members[term].length < minTermSize || hits(members[term]) === 0) continue;
    const [inside, all] = [members[term], universe].map((genes) => genes.filter((gene) => !removed[term].has(gene)));
    let ways = 0;
    for (let k = hits(inside); k <= inside.length; k++) {
      ways += choose(hits(all), k) * choose(all.length - hits(all), inside.length - k);
    }
    pOfTerm[term] = ways / choose(all.length, inside.length);
    if (algorithm === 'ELIM' && pOfTerm[term] > 0.01) continue;
    for (const ancestor of lineage(parents, term)) for (const gene of members[term]) removed[ancestor].add(gene);
  }
  return pOfTerm;
}

describe.each(['ELIM', 'WEIGHT01'])('%s', (algorithm) => {
  test('equals removing genes from every ancestor, and keeps the counts of the plain test', () => {
    fc.assert(
      fc.property(randomGraphs, fc.integer({ min: 1, max: 12 }), (input, minTermSize) => {
        const { graph, selected } = input;
        const expected = naive(input, { algorithm, minTermSize });
        const options = { minTermSize, termThreshold: 0.01, correction: 'NONE' };
        const plain = testTerms(graph.members, { selected, ranks: null }, options);
        expect(testTermsInGraph(graph, { selected }, { algorithm, minTermSize })).toEqual({
          ...plain,
          tests: plain.tests.map((test) => ({
            ...test,
            fisher: { log10P: expect.closeTo(Math.log10(expected[test.term]), 9), adjusted: null },
            retained: expected[test.term] < 0.01,
          })),
        });
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test('a significant child leaves nothing to its parent', () => {
    const graph = { members: [range(0, 40), range(0, 8), range(0, 5)], parents: [[], [0], [1]] };
    const selected = new Uint8Array(40).fill(1, 0, 5);
    const { tests } = testTermsInGraph(graph, { selected }, { algorithm, minTermSize: 1 });
    expect(tests.map(({ fisher }) => fisher.log10P)).toEqual([0, 0, expect.closeTo(-Math.log10(choose(40, 5)), 10)]);
  });
});
