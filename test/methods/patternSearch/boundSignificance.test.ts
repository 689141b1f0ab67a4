import fc from 'fast-check';
import { createMatrix, matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { costOfNaming } from '../../../src/methods/patternSearch/Background.js';
import {
  boundSignificance,
  countInversions,
  logInversionTail,
  logRangeTail,
} from '../../../src/methods/patternSearch/boundSignificance.js';
import { fitProfile } from '../../../src/methods/patternSearch/fitProfile.js';
import { backgroundOf } from '../../support/backgroundOf.js';

const upTo = (length: number) => [...Array(length).keys()];

describe('boundSignificance', () => {
  it('is the chance of a perfect order, times the number of choices', () => {
    const background = backgroundOf(matrixFromRows(upTo(10).map((gene) => upTo(9).map((at) => gene + at * at))));
    const fit = fitProfile(background, { genes: upTo(6), conditions: upTo(8) });
    // Two tests, two weightings, 10 × 9 sizes and C(10, 6) × C(9, 8) places; five genes keep the first one's order.
    const expected = Math.log10((4 * 90 * 210 * 9) / 40320 ** 5);
    expect(boundSignificance(background, fit, { inverted: false, seed: 1 })).toBeCloseTo(expected, 5);
    expect(boundSignificance(background, fit, { inverted: true, seed: 1 })).toBeCloseTo(expected + Math.log10(32), 5);
  });

  it('makes nothing of values that are tied throughout their genes', () => {
    const background = backgroundOf(matrixFromRows(upTo(60).map(() => upTo(40).map((at) => +(at === 39)))));
    const fit = fitProfile(background, { genes: upTo(60), conditions: upTo(12) });
    expect(boundSignificance(background, fit, { inverted: true, seed: 1 })).toBe(0);
  });
});

describe('costOfNaming', () => {
  it('gives the sets of one size weights that sum to at most 1, and favours variable genes', () => {
    const background = backgroundOf(matrixFromRows(upTo(400).map((gene) => [0, 1 + gene])));
    const weights = upTo(400).flatMap((first) =>
      upTo(first).map((second) => Math.exp(-costOfNaming(background, [second, first]))),
    );
    const total = weights.reduce((sum, weight) => sum + weight);
    expect(total).toBeLessThanOrEqual(1);
    expect(total).toBeGreaterThan(0.5);
    expect(weights.at(-1)).toBeGreaterThan(4 * weights[0]);
  });
});

describe('countInversions', () => {
  it('agrees with looking at every pair', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(29)), (ranks) => {
        const pairs = ranks.flatMap((rank, at) => ranks.slice(at).filter((later) => later < rank));
        expect(countInversions(Int32Array.from(ranks), 30)).toBe(pairs.length);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('logInversionTail', () => {
  it('lies above the exact tail, by less than a factor of 20', () => {
    // An order's inversions are a sum of independent uniform counts, one for each item.
    let chances = [1];
    for (const size of upTo(3).flatMap(() => [2, 3, 4, 5, 6])) {
      const before = chances;
      chances = upTo(before.length + size - 1).map((total) =>
        upTo(size).reduce((sum, own) => sum + (before[total - own] ?? 0) / size, 0),
      );
    }
    let tail = 0;
    chances.forEach((chance, inversions) => {
      tail += chance;
      const ratio = Math.exp(logInversionTail(inversions, 3, 6)) / tail;
      expect(ratio).toBeGreaterThan(1 - 1e-5);
      expect(ratio).toBeLessThan(20);
    });
  });
});

describe('logRangeTail', () => {
  it('agrees with listing every set of 4 ranks among 9', () => {
    const sets = upTo(2 ** 9).map((bits) => upTo(9).filter((rank) => bits & (1 << rank)));
    const ranges = sets.filter((set) => set.length === 4).map((set) => set[3] - set[0]);
    for (let range = 3; range < 9; range++) {
      const share = ranges.filter((own) => own <= range).length / ranges.length;
      const logP = logRangeTail(backgroundOf(createMatrix(1, 9)), { range, width: 4, count: 9 });
      expect(logP).toBeCloseTo(Math.log(share), 12);
    }
  });
});
