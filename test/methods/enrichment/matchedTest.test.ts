import { testTerms } from '../../../src/methods/enrichment/testTerms.js';
import { testTermsInGraph } from '../../../src/methods/enrichment/testTermsInGraph.js';
import { Random } from '../../../src/methods/Random.js';
import { range } from './randomGraphs.js';

// The first genes are the most precise, and so the likeliest to be selected. Every 40th gene truly changes.
const random = new Random(1);
const precision = Float64Array.from(range(0, 4000));
const selected = Uint8Array.from(precision, (gene) =>
  Number(random.uniform() < (gene % 40 === 0 ? 0.9 : 0.4 - gene / 10000)),
);
const members = [range(0, 4000), range(0, 500), range(0, 100).map((index) => 40 * index)];
const OPTIONS = { minTermSize: 10, termThreshold: 0.05, correction: 'BENJAMINI_HOCHBERG', algorithm: 'ELIM' };

test.each([
  ['term by term', (genes) => testTerms(members, genes, OPTIONS)],
  ['in the graph', (genes) => testTermsInGraph({ members, parents: [[], [0], [0]] }, genes, OPTIONS)],
])('%s, a term of precise genes is retained only without matching, and a changed term either way', (_, run) => {
  const [plain, matched] = [null, precision].map((own) => run({ selected, ranks: null, precision: own }).tests);
  expect([plain, matched].map((tests) => tests.map(({ retained }) => retained))).toEqual([
    [false, true, true],
    [false, false, true],
  ]);
  expect(matched.map(({ fisher }) => fisher)).toEqual(plain.map(({ fisher }) => fisher));
});

test('genes that are all equally precise give Fisher’s p', () => {
  for (const { fisher, matched } of testTerms(
    members,
    { selected, ranks: null, precision: precision.map(() => 1) },
    OPTIONS,
  ).tests) {
    expect(matched.log10P).toBeCloseTo(fisher.log10P, 9);
  }
});
