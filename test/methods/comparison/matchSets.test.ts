import { matchSets } from '../../../src/methods/comparison/matchSets.js';
import { Random } from '../../../src/methods/Random.js';
import { expectRelative, range } from '../statistics/expectations.js';

const span = (from, to) => range(to - from).map((index) => from + index);
const within = (pool, ...sets) => {
  const shared = new Set(pool);
  return sets.map((genes) => ({ pool: shared, genes: new Set(genes) }));
};

test('each set gets the most similar other, with R’s p times the candidates', () => {
  const first = within(range(100), span(0, 10), span(0, 4), span(90, 95));
  const second = within(range(100), span(0, 50), span(2, 12));
  const matches = matchSets(first, second);
  expect(matches).toMatchObject([
    { first: 0, second: 1, sharedCount: 8, jaccard: 8 / 12, mutual: true },
    { first: 1, second: 1, sharedCount: 2, jaccard: 2 / 12, mutual: false },
  ]);
  // phyper(7, 10, 90, 10, lower.tail = FALSE)
  expectRelative(10 ** matches[0].log10P, 2 * 1.04634755638419e-8, 1e-10);
  expectRelative(matches[0].adjusted, 3 * 2 * 1.04634755638419e-8, 1e-10);
});

test('random halves of the same classes do not match beyond chance, and equal halves do', () => {
  const halves = (seed) => {
    const random = new Random(seed);
    return range(50).flatMap((term) => {
      const genes = random.shuffle(span(30 * term, 30 * term + 30));
      return within(genes, genes.slice(0, 15), genes.slice(15));
    });
  };
  const significant = (seed) => matchSets(halves(1), halves(seed)).filter(({ adjusted }) => adjusted < 0.05).length;
  expect([significant(2), significant(1)]).toEqual([0, 100]);
});
