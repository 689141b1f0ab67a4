import fc from 'fast-check';
import { groupTerms } from '../../../src/methods/enrichment/groupTerms.js';
import { lineage, randomGraphs, range } from './randomGraphs.js';

function naive({ members, parents }, ranked, similarity) {
  const universe = new Set(members.flatMap((genes) => [...genes]));
  const share = (term) => members[term].length / universe.size;
  const relevance = (first, second) =>
    Math.max(
      0,
      ...lineage(parents, first)
        .filter((term) => lineage(parents, second).includes(term) && share(term) < 1)
        .map(share)
        .map((common) => ((2 * Math.log(common)) / (Math.log(share(first)) + Math.log(share(second)))) * (1 - common)),
    );
  const representatives = [];
  return ranked.map((term) => {
    const [nearest] = representatives.toSorted((first, second) => relevance(term, second) - relevance(term, first));
    if (nearest !== undefined && relevance(term, nearest) >= similarity) return nearest;
    representatives.push(term);
    return term;
  });
}

test('equals comparing each term with every representative', () => {
  fc.assert(
    fc.property(randomGraphs, fc.constantFrom(0.05, 0.2, 0.4, 0.7), ({ graph }, similarity) => {
      const ranked = [...graph.members.keys()].filter((term) => graph.members[term].length > 0);
      expect(groupTerms(graph, ranked, { similarity })).toEqual(naive(graph, ranked, similarity));
    }),
    { seed: 2, numRuns: 150 },
  );
});

test('siblings join at their relevance, under the stronger, and the root joins nothing', () => {
  const members = [range(0, 1000), range(0, 100), range(0, 10), range(10, 20), range(500, 510)];
  const graph = { members, parents: [[], [0], [1], [1], [0]] };
  // 2 ln 10 / (ln 100 + ln 100) × (1 − 0.1) = 0.45
  expect(groupTerms(graph, [3, 4, 2, 0], { similarity: 0.449 })).toEqual([3, 4, 3, 0]);
  expect(groupTerms(graph, [3, 4, 2, 0], { similarity: 0.451 })).toEqual([3, 4, 2, 0]);
});
