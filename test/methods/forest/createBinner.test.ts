import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { binGenes } from '../../support/binGenes.js';
import { allocateBins, midpointBin } from '../../../src/methods/forest/BinnedGenes.js';
import { createBinner } from '../../../src/methods/forest/createBinner.js';

const range = (length) => [...Array(length).keys()];
const binOne = (training, others = []) => binGenes(matrixFromRows([[...training, ...others]]), range(training.length));
const values = (minLength, maxLength) =>
  fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -999, max: 999 })), { minLength, maxLength, size: 'max' });

/** The slow twin: the first value whose mid-rank falls into a bin is that bin's level. */
function levelsByRank(training) {
  const sorted = training.toSorted((a, b) => a - b);
  const levels = new Map();
  for (const value of sorted) {
    const bin = Math.floor(((sorted.indexOf(value) + sorted.lastIndexOf(value) + 1) * 128) / sorted.length);
    if (!levels.has(bin)) levels.set(bin, value);
  }
  return levels;
}

describe('createBinner', () => {
  it('puts levels at the mid-ranks of the training values', () => {
    const anyFloats = fc.array(fc.float({ noNaN: true, noDefaultInfinity: true }), { maxLength: 400, size: 'max' });
    fc.assert(
      fc.property(values(1, 600), anyFloats, (ties, floats) => {
        const training = [...ties, ...floats].map((value) => value + 0);
        const levels = [...binOne(training).levels];
        const expected = levelsByRank(training);
        expect([...expected.keys()].map((bin) => levels[bin])).toEqual([...expected.values()]);
        expect(levels.every((level, bin) => bin === 0 || level >= levels[bin - 1])).toBe(true);
      }),
      { seed: 3, numRuns: 40 },
    );
  });

  it('parts neighbours in single precision, but not the two zeros', () => {
    const { bins } = binOne(range(256).map((step) => (step % 2 ? 1 : -1) * (1 + (step >> 1) * 2 ** -23)));
    expect(new Set(bins).size).toBe(256);
    expect(new Set(binOne([0, -0, 0, -0]).bins).size).toBe(1);
  });

  it('fills slots in any order, in turn with other binners, and leaves the rest alone', () => {
    const rows = [
      [3, 1, 2],
      [0, 0, 0],
      [5, 9, NaN],
    ];
    const binned = allocateBins(3, 3);
    const binGene = createBinner(binned, [0, 1]);
    binGene(2, Float64Array.from(rows[2]));
    binOne(range(50_000));
    binGene(0, Float64Array.from(rows[0]));
    const whole = binGenes(matrixFromRows(rows), [0, 1]);
    expect([...binned.bins]).toEqual([...whole.bins.fill(0, 3, 6)]);
    expect([...binned.levels]).toEqual([...whole.levels]);
  });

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
