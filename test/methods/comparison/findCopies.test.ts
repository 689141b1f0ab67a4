import { findCopies } from '../../../src/methods/comparison/findCopies.js';
import { Random } from '../../../src/methods/Random.js';
import { range } from '../statistics/expectations.js';

/** Samples that differ from a common profile by so much noise. */
function samples(seed, { count = 30, genes = 300, noise = 0.1 } = {}) {
  const random = new Random(seed);
  return range(count).map(() =>
    Float64Array.from(range(genes), (gene) => 10 + (4 * gene) / genes + noise * random.normal()),
  );
}

/** Each copied sample's index, with that of its copy. */
const copies = (first, second) => [...findCopies(first, second).entries()].filter(([, copy]) => copy >= 0);

test.each([
  ['as it is', (value) => value],
  ['on a linear scale, by another library size', (value) => 2 ** value / 7],
  ['rounded', (value) => Math.round(value * 100) / 100],
  ['with gaps', (value, gene) => (gene % 9 === 0 ? NaN : value)],
  ['with other probes for a few genes', (value, gene) => (gene % 40 === 0 ? 20 - value : value)],
])('a copy is found %s', (_, change) => {
  const first = samples(1);
  const second = [...samples(2), first[7].map(change), first[3].map(change)];
  expect(copies(first, second)).toEqual([
    [3, 31],
    [7, 30],
  ]);
  expect(copies(second, first)).toEqual([
    [30, 7],
    [31, 3],
  ]);
});

test.each([{ noise: 0.03 }, { genes: 20, noise: 0.01 }, { genes: 0 }])(
  'close replicates are no copies: %j',
  (options) => {
    expect(copies(samples(1, options), samples(2, options))).toEqual([]);
  },
);

test('in a small panel only equal values count, and nearly empty samples never do', () => {
  const panel = samples(1, { genes: 20 });
  expect(copies(panel, [panel[4].slice()])).toEqual([[4, 0]]);
  const sparse = Float64Array.from(range(300), (gene) => Number(gene < 5));
  expect(copies([sparse], [sparse.slice()])).toEqual([]);
});
