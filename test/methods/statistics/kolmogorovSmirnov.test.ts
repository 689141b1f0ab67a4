import fc from 'fast-check';
import { createKolmogorovSmirnov } from '../../../src/methods/statistics/kolmogorovSmirnov.js';
import { expectRelative, range, readCases } from './expectations.js';

const smirnov = (ranks, members) =>
  createKolmogorovSmirnov(Int32Array.from(ranks), Int32Array.from(range(ranks.length)))(Int32Array.from(members));

function plainD(ranks, members) {
  const others = range(ranks.length).filter((gene) => !members.includes(gene));
  const share = (genes, cut) => genes.filter((gene) => ranks[gene] <= cut).length / genes.length;
  return Math.max(...ranks.map((cut) => share(members, cut) - share(others, cut)));
}

test.each(readCases('statistics/kolmogorov-smirnov.json'))(
  'agrees with R for $members.length of $ranks.length genes',
  (expected) => {
    const result = smirnov(expected.ranks, expected.members);
    expectRelative(result.statistic, expected.statistic, 1e-12);
    expectRelative(10 ** result.log10P, 10 ** expected.log10P, 1e-8);
  },
);

test('the exact tail is the share of all gene sets that lead as far', () => {
  const sets = range(2 ** 8).map((mask) => range(8).filter((gene) => mask & (1 << gene)));
  const ranksOfGenes = fc.array(fc.nat(5), { minLength: 8, maxLength: 8 });
  const property = fc.property(ranksOfGenes, fc.constantFrom(...sets.slice(1, -1)), (ranks, members) => {
    const statistic = plainD(ranks, members);
    const leads = sets.filter((set) => set.length === members.length).map((set) => plainD(ranks, set));
    const p = leads.filter((lead) => lead > statistic - 1e-12).length / leads.length;
    expect(smirnov(ranks, members)).toEqual({
      statistic: expect.closeTo(statistic, 12),
      log10P: expect.closeTo(Math.log10(p), 12),
    });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the smallest exact tail keeps its precision', () => {
  // Only one of the C(198, 99) sets comes first.
  const expected = range(99).reduce((total, index) => total + Math.log10((index + 1) / (index + 100)), 0);
  expectRelative(smirnov(range(198), range(99)).log10P, expected, 1e-12);
});

test('genes outside the universe take no place in the ranking', () => {
  const within = createKolmogorovSmirnov(Int32Array.from(range(8)), Int32Array.of(1, 3, 4, 6, 7));
  expect(within(Int32Array.of(1, 4))).toEqual(smirnov(range(5), [0, 2]));
});
