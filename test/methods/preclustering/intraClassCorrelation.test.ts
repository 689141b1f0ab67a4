import fc from 'fast-check';
import { correlation, Matrix } from 'ml-matrix';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { intraClassCorrelation } from '../../../src/methods/preclustering/intraClassCorrelation.js';
import { mean, normalMatrix, toRows } from '../mixture/support.js';
import { x } from './example.js';

describe('intraClassCorrelation', () => {
  it('agrees with R', () => {
    // r <- cor(t(x)); mean(r[lower.tri(r)])
    expect(intraClassCorrelation(x)).toBeCloseTo(-0.239795328381, 11);
  });

  it('is the mean of the correlations taken pair by pair', () => {
    const size = fc.integer({ min: 2, max: 12 });
    fc.assert(
      fc.property(size, size, fc.integer(), (genes, columns, seed) => {
        const profiles = normalMatrix(genes, columns, seed);
        const pairs = correlation(new Matrix(toRows(profiles)).transpose()).to2DArray();
        expect(intraClassCorrelation(profiles)).toBeCloseTo(mean(pairs.flatMap((row, gene) => row.slice(0, gene))), 10);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('leaves out flat profiles, and is null without a pair', () => {
    const flat = [0.3, 0.1 + 0.2, 0.3];
    expect(intraClassCorrelation(matrixFromRows([flat, ...toRows(x)]))).toBe(intraClassCorrelation(x));
    expect(intraClassCorrelation(matrixFromRows([flat, [1, 2, 3]]))).toBeNull();
  });
});
