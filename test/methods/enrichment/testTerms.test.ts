import { testTerms } from '../../../src/methods/enrichment/testTerms.js';
import { rankGenes } from '../../../src/methods/statistics/rankGenes.js';
import { range } from '../statistics/expectations.js';

function enrich(terms, geneCount, list, ranks = null, options = {}) {
  const selected = Uint8Array.from(range(geneCount), (gene) => (list.includes(gene) ? 1 : 0));
  return testTerms(
    terms.map((genes) => Int32Array.from(genes)),
    { selected, ranks },
    { minTermSize: 1, termThreshold: 0.05, correction: 'BENJAMINI_HOCHBERG', ...options },
  );
}

// Of the C(10, 3) = 120 sets of three, one holds the three selected genes and one comes first in a ranking.
const terms = [[0, 1, 2], [9], [3, 4, 5], [6, 7, 8]];
const ranks = Int32Array.from(range(10));

test('corrects over all tested terms, hit or not; small terms count only toward the universe', () => {
  const { universeSize, tests } = enrich(terms, 10, [0, 1, 2], ranks, { minTermSize: 3 });
  const significance = { log10P: expect.closeTo(-Math.log10(120), 12), adjusted: expect.closeTo(3 / 120, 12) };
  expect(universeSize).toBe(10);
  expect(tests.map(({ term, retained }) => [term, retained])).toEqual([
    [0, true],
    [2, false],
    [3, false],
  ]);
  expect(tests[0]).toEqual({
    term: 0,
    annotatedCount: 3,
    matched: null,
    selectedCount: 3,
    expectedCount: 0.9,
    fisher: significance,
    ks: { statistic: 1, ...significance },
    retained: true,
  });
});

test('a term must pass both tests, or Fisher’s alone for a plain list', () => {
  expect(enrich(terms, 10, [0, 1, 2], ranks.toReversed()).tests[0].retained).toBe(false);
  expect(enrich(terms, 10, [0, 1, 2]).tests[0]).toMatchObject({ ks: null, retained: true });
});

test('without correction, the p-values themselves meet the threshold', () => {
  const first = (correction) => enrich(terms, 10, [0, 1, 2], ranks, { termThreshold: 0.01, correction }).tests[0];
  expect(first('BENJAMINI_HOCHBERG').retained).toBe(false);
  expect(first('NONE')).toMatchObject({ fisher: { adjusted: null }, ks: { adjusted: null }, retained: true });
});

test.each([
  ['equal to its universe', range(10)],
  ['without genes', []],
])('a list %s gives every term p = 1', (_, list) => {
  expect(enrich(terms, 10, list).tests.map(({ fisher }) => fisher)).toEqual(
    terms.map(() => ({ log10P: 0, adjusted: 1 })),
  );
});

test('a listed gene outside the universe is not counted', () => {
  const result = enrich([[0], [0, 1, 2]], 4, [0, 3]);
  expect(result).toMatchObject({ universeSize: 3, selectedCount: 1 });
  expect(10 ** result.tests[0].fisher.log10P).toBeCloseTo(1 / 3, 12);
});

test('a term that holds the whole universe has p = 1', () => {
  const [root] = enrich([range(10)], 10, [0, 1], ranks).tests;
  expect(root).toMatchObject({ fisher: { log10P: 0 }, ks: { statistic: 0, log10P: 0 } });
});

test('60 of 100 genes tied at p = 1 give the same result when the genes are reversed', () => {
  const log10P = range(100).map((gene) => Math.min(0, gene - 40));
  const sets = [range(100), range(20).map((gene) => gene + 35), range(10).map((gene) => gene + 40)];
  const forward = enrich(sets, 100, [0], rankGenes(log10P));
  const mirrored = sets.map((genes) => genes.map((gene) => 99 - gene).reverse());
  expect(enrich(mirrored, 100, [99], rankGenes(log10P.toReversed()))).toEqual(forward);
  expect(forward.tests[2].ks).toEqual({ statistic: 0, log10P: 0, adjusted: 1 });
});

test('an aspect without annotations has no tests', () => {
  expect(enrich([[], []], 10, [0], ranks)).toEqual({ universeSize: 0, selectedCount: 0, tests: [] });
});
