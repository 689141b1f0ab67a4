import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { binGenes, midpointBin } from '../../../src/methods/forest/binGenes.js';

const range = (length) => [...Array(length).keys()];
const binOne = (training, others = []) => binGenes(matrixFromRows([[...training, ...others]]), range(training.length));
const values = (minLength, maxLength) =>
  fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -999, max: 999 })), { minLength, maxLength, size: 'max' });

describe('binGenes', () => {
  it('keeps the order and the ties of up to 256 training values exactly', () => {
    fc.assert(
      fc.property(values(1, 256), (training) => {
        const sorted = training.toSorted((a, b) => a - b);
        const steps = (list) => list.slice(1).map((item, index) => Math.sign(item - list[index]));
        expect(steps([...binOne(sorted).bins])).toEqual(steps(sorted));
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('gives every sample the nearest level', () => {
    fc.assert(
      fc.property(values(1, 600), values(1, 20), (training, others) => {
        const { bins, levels } = binOne(training, others);
        others.forEach((value, index) => {
          const distances = [...levels].map((level) => Math.abs(level - value));
          expect(distances[bins[training.length + index]]).toBe(Math.min(...distances));
        });
      }),
      { seed: 2, numRuns: 25 },
    );
  });

  it('takes nothing from samples outside the training set', () => {
    expect(binOne([1, 5, 2], [1000, NaN]).levels).toEqual(binOne([1, 5, 2]).levels);
  });

  it('treats a missing value as the median of the training values present', () => {
    const { bins } = binOne([NaN, 1, 2, 6, 100], [NaN, 4, 500, 500, 500]);
    expect([bins[0], bins[5]]).toEqual([bins[6], bins[6]]);
    expect(bins[6]).toBeGreaterThan(bins[2]);
    expect(bins[6]).toBeLessThan(bins[3]);
  });

  it('makes a gene without training values constant', () => {
    expect([...binOne([NaN, NaN], [3, -3]).bins]).toEqual([0, 0, 0, 0]);
  });

  it('tells the one expressed sample from thousands of zeros', () => {
    const { bins } = binOne([0.01, ...Array(5000).fill(0)]);
    expect(bins[0]).toBeGreaterThan(bins[1]);
  });
});

describe('midpointBin', () => {
  it('is halfway by value, however many samples lie in between', () => {
    const binned = binOne([0, 0.1, 0.2, 0.3, 0.4, 10], [4.8, 5.2]);
    const threshold = midpointBin(binned, 0, binned.bins[0], binned.bins[5]);
    expect([binned.bins[6] <= threshold, binned.bins[7] <= threshold]).toEqual([true, false]);
  });
});
