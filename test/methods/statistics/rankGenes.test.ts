import fc from 'fast-check';
import { rankGenes } from '../../../src/methods/statistics/rankGenes.js';
import { chiSquareTail } from '../../../src/methods/statistics/tails.js';

test('counts the genes that are strictly stronger; zeros tie for first', () => {
  expect([...rankGenes([-2, -Infinity, 0, -2, -400, -Infinity, 0])]).toEqual([3, 0, 5, 3, 2, 0, 5]);
});

test.each([
  [3, 1],
  [50, 5],
  [3000, 1],
  [0.5, 13],
])('statistics near %d on %d degrees of freedom tie at 1e-11 apart and not at 1e-8', (statistic, df) => {
  const log10P = [0, 1e-11, 1e-8].map((step) => chiSquareTail(statistic + step, df));
  expect([...rankGenes(log10P)]).toEqual([1, 1, 0]);
});

test('chains of near ties do not depend on the order of the genes', () => {
  const lists = fc.array(
    fc.nat(40).map((step) => -5 - step * 1e-10),
    { maxLength: 60, size: 'max' },
  );
  const property = fc.property(lists, (log10P) => {
    expect(rankGenes(log10P.toReversed()).reverse()).toEqual(rankGenes(log10P));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
