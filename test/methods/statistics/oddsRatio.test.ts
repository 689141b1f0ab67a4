import fc from 'fast-check';
import { oddsRatio } from '../../../src/methods/statistics/oddsRatio.js';

const ofTable = ([a, b, c, d]) =>
  oddsRatio({ universeSize: a + b + c + d, selectedCount: a + c, termSize: a + b, termSelected: a });

test.each([
  // scipy.stats.contingency.odds_ratio([[a, b], [c, d]], kind='sample') and its confidence_interval()
  [[9, 22, 4056, 11361], 1.1458781603012371, 0.5271960189325109, 2.4906044641878],
  [[7, 2, 1, 30], 105.0, 8.301519652359117, 1328.0700958007033],
  [[1, 99, 50, 50], 0.010101010101010102, 0.0013555040576628335, 0.0752711911734366],
  // R, with x <- c(a, b, c, d) + 0.5: x[1]*x[4]/x[2]/x[3] * exp(qnorm(c(.5, .025, .975)) * sqrt(sum(1/x)))
  [[10, 0, 5, 85], 326.4545454545454, 16.82953200185218, 6332.473786924373],
  [[0, 10, 5, 85], 0.7402597402597402, 0.03816220408583262, 14.35935099075821],
])('the table %j', (table, estimate, lower, upper) => {
  const result = ofTable(table);
  expect(result.estimate / estimate).toBeCloseTo(1, 12);
  expect(result.lower / lower).toBeCloseTo(1, 12);
  expect(result.upper / upper).toBeCloseTo(1, 12);
});

test('is null only with an empty margin, and otherwise inverts with the selection', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }), ([a, b, c, d]) => {
      const result = ofTable([a, b, c, d]);
      expect(result === null).toBe([a + b, c + d, a + c, b + d].includes(0));
      if (result) expect(result.lower * ofTable([b, a, d, c]).upper).toBeCloseTo(1, 12);
    }),
    { seed: 3, numRuns: 200 },
  );
});
