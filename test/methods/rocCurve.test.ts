import fc from 'fast-check';
import { rocCurve } from '../../src/methods/rocCurve.js';
import { mean } from './mixture/support.js';

describe('rocCurve', () => {
  it('takes tied scores in one step', () => {
    expect(rocCurve([1, 3, 2, 2], [false, true, true, false])).toEqual({
      points: [
        { threshold: 3, falsePositiveRate: 0, truePositiveRate: 0.5 },
        { threshold: 2, falsePositiveRate: 0.5, truePositiveRate: 1 },
        { threshold: 1, falsePositiveRate: 1, truePositiveRate: 1 },
      ],
      area: 0.875,
    });
  });

  it('has as its area the share of pairs in which the positive wins, ties counting half', () => {
    const scores = fc.array(fc.nat(5), { minLength: 1 });
    fc.assert(
      fc.property(scores, scores, (positives, negatives) => {
        const all = [...positives, ...negatives];
        const { area } = rocCurve(
          all,
          all.map((_, item) => item < positives.length),
        );
        const wins = positives.flatMap((positive) => negatives.map((other) => (1 + Math.sign(positive - other)) / 2));
        expect(area).toBeCloseTo(mean(wins), 12);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each([true, false])('has no curve when every item is %s', (label) => {
    expect(rocCurve([1, 2], [label, label])).toEqual({ points: [], area: 0.5 });
  });
});
