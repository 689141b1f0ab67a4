import fc from 'fast-check';
import { logOddsRatio, termScore } from '../../../src/methods/comparison/termEvidence.js';
import { createFisherExact } from '../../../src/methods/statistics/fisherExact.js';
import { expectRelative, range, readCases } from '../statistics/expectations.js';

const margins = fc.integer({ min: 1, max: 400 }).chain((universeSize) =>
  fc.record({
    universeSize: fc.constant(universeSize),
    universeSelected: fc.integer({ min: 0, max: universeSize }),
    annotatedCount: fc.integer({ min: 1, max: universeSize }),
  }),
);

function possibleCounts(own) {
  const fewest = Math.max(0, own.annotatedCount + own.universeSelected - own.universeSize);
  const most = Math.min(own.annotatedCount, own.universeSelected);
  return range(most - fewest + 1).map((more) => ({ ...own, selectedCount: fewest + more }));
}

test.each(readCases('comparison/odds-ratio.json'))(
  'the log odds ratio is metafor’s for $selectedCount of $annotatedCount',
  (own) => {
    const { estimate, variance } = logOddsRatio(own);
    expectRelative(estimate, own.estimate, 1e-12);
    expectRelative(variance, own.variance, 1e-12);
  },
);

test('a term without a selected gene never looks enriched', () => {
  const { estimate, variance } = logOddsRatio({
    universeSize: 9000,
    universeSelected: 3,
    annotatedCount: 10,
    selectedCount: 0,
  });
  expect(estimate).toBeLessThan(0);
  expect(variance).toBeGreaterThan(100);
});

test('z is finite and rises with the selected genes, and the odds ratio is finite or absent', () => {
  fc.assert(
    fc.property(margins, (own) => {
      const fisher = createFisherExact(own.universeSize, own.universeSelected);
      const tables = possibleCounts(own);
      const scores = tables.map((counts) => termScore(fisher(own.annotatedCount, counts.selectedCount), counts));
      expect(scores.every(Number.isFinite)).toBe(true);
      expect(scores).toEqual(scores.toSorted((first, second) => first - second));
      const numbers = tables.flatMap((counts) => Object.values(logOddsRatio(counts) ?? {}));
      expect([numbers.every(Number.isFinite), numbers.length > 0]).toEqual([true, tables.length > 1]);
    }),
    { seed: 1 },
  );
});

test('a study that selected nothing is neutral', () => {
  expect(termScore(0, { universeSize: 9000, universeSelected: 0, annotatedCount: 50, selectedCount: 0 })).toBe(0);
});
