import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { splitClass } from '../../../src/methods/preclustering/splitClass.js';
import { expectClose, mean, normalMatrix, toRows } from '../mixture/support.js';

function split(rows, options = {}) {
  const profiles = matrixFromRows(rows);
  return splitClass(profiles, profiles, { minGenes: 4, maxClusters: 8, seed: 1, ...options });
}

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Five rising genes, seven falling ones, and two that peak. */
const mixed = toRows(normalMatrix(14, 12, 1)).map((row, gene) =>
  row.map((noise, time) => noise / 2 + (gene < 5 ? time - 6 : gene < 12 ? 6 - time : 20 * Number(time === 6))),
);

function expectSound(result, genes) {
  const accounted = [...result.subclasses.flatMap((subclass) => subclass.genes), ...result.leftOver];
  expect(accounted.sort((first, second) => first - second)).toEqual(range(0, genes));
  expect(result.reason === null).toBe(result.fit !== null);
  const numbers = [result, ...result.subclasses].flatMap(({ icc, volume, meanProfile }) => [
    icc,
    volume,
    ...meanProfile,
  ]);
  expect([...numbers, result.fit?.bic].filter((value) => value != null && !Number.isFinite(value))).toEqual([]);
}

describe('splitClass', () => {
  it('separates opposite profiles, largest subclass first, and leaves a small component over', () => {
    const { icc, fit, subclasses, leftOver } = split(mixed);
    expect(fit.components).toBe(3);
    expect(subclasses.map(({ genes }) => genes)).toEqual([range(5, 12), range(0, 5)]);
    expect(leftOver).toEqual([12, 13]);
    expect(icc).toBeLessThan(0.1);
    for (const subclass of subclasses) {
      expect(subclass.icc).toBeGreaterThan(0.95);
      const means = mixed[0].map((_, time) => mean(subclass.genes.map((gene) => mixed[gene][time])));
      expectClose(subclass.meanProfile, means);
    }
  });

  it.each([{ maxClusters: 1 }, { minGenes: 8 }, { minGenes: 20 }])('keeps the class whole with %j', (options) => {
    const { icc, fit, subclasses, leftOver } = split(mixed, options);
    expect(fit.components).toBe(1);
    expect(subclasses).toMatchObject([{ genes: range(0, 14), icc }]);
    expect(leftOver).toEqual([]);
  });

  it('clusters on the coordinates and describes the profiles', () => {
    const coordinates = matrixFromRows(toRows(normalMatrix(8, 6, 1)).map((row, gene) => [...row, 20 * (gene % 2)]));
    const profiles = matrixFromRows(range(0, 8).map((gene) => [gene, 0, 1]));
    const { subclasses } = splitClass(profiles, coordinates, { minGenes: 4, maxClusters: 8, seed: 1 });
    expect(subclasses.map(({ meanProfile }) => [...meanProfile])).toEqual([
      [3, 0, 1],
      [4, 0, 1],
    ]);
  });

  it('says why identical genes have no fit', () => {
    const result = split(Array(9).fill([0.1, 0.7, 0.3]));
    expect(result).toMatchObject({ fit: null, subclasses: [{ genes: range(0, 9), volume: null }] });
    expect(result.reason).toBe('The genes of this class all have the same profile, so there is nothing to split.');
    expect(result.icc).toBeCloseTo(1, 12);
  });

  it('falls back on spheres when a column is constant in the class', () => {
    const result = split(
      toRows(normalMatrix(16, 2, 1)).map((row) => [0.1, ...row]),
      { maxClusters: 2 },
    );
    expect(result.fit.model).toMatch(/II$/);
    expectSound(result, 16);
  });

  it.each([
    [1, 3],
    [5, 24],
    [9, 300],
  ])('accounts for all of %d genes in %d columns', (genes, columns) => {
    expectSound(split(toRows(normalMatrix(genes, columns, 1))), genes);
  });

  it('gives finite numbers for genes full of ties', () => {
    const value = fc.constantFrom(0, 0.1);
    fc.assert(
      fc.property(fc.array(fc.tuple(value, value, value), { minLength: 2, maxLength: 18, size: 'max' }), (rows) => {
        expectSound(split(rows, { minGenes: 2, maxClusters: 3 }), rows.length);
      }),
      { seed: 1, numRuns: 12 },
    );
  });
});
