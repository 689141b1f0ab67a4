import { chiSquareTail, fTail, normalTail } from '../../../src/methods/statistics/tails.js';
import { expectRelative, readCases } from './expectations.js';

test('the chi-square tail agrees with R, near 1 and far below 1e-308', () => {
  for (const { statistic, df, log10P } of readCases('statistics/chi-square.json')) {
    expectRelative(chiSquareTail(statistic, df), log10P, 1e-11);
  }
});

test('the F tail agrees with R, also for fractional and infinite degrees of freedom', () => {
  for (const { statistic, df1, df2, log10P } of readCases('statistics/f.json')) {
    expectRelative(fTail(statistic, df1, df2 ?? Infinity), log10P, 1e-10);
  }
});

// R: pnorm(z, lower.tail = FALSE, log.p = TRUE) / log(10)
test.each([
  [-6, -4.28469570365158e-10],
  [0, -0.301029995663981],
  [1.5, -1.17517672161482],
  [60, -783.907429164111],
])('the normal tail at %d agrees with R', (z, log10P) => {
  expectRelative(normalTail(z), log10P, 1e-12);
});

test('a p of 1 is 0, not −0', () => {
  expect([chiSquareTail(0, 3), fTail(0, 2, 5), normalTail(-Infinity)]).toEqual([0, 0, 0]);
});
