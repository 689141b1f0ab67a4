import { normalScore } from '../../../src/methods/comparison/normalScore.js';
import { expectRelative, readCases } from '../statistics/expectations.js';

test.each(readCases('comparison/normal-score.json'))('inverts R’s pnorm at $z', ({ z, log10P }) => {
  expectRelative(normalScore(log10P), z, 1e-10);
});

test('is 0 at one half, and finite at 1', () => {
  expect(normalScore(Math.log10(0.5))).toBeCloseTo(0, 12);
  // qnorm(4.94e-324)
  expect(normalScore(0)).toBeCloseTo(-38.467, 2);
});
