import fc from 'fast-check';
import { measureBicluster } from '../../../src/methods/biclustering/measureBicluster.js';
import { MINIMUM_SIDE, PUBLISHED_SMOB, smob } from '../../../src/methods/biclustering/smob.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';

const range = (length) => [...Array(length).keys()];
const QUICK = { ...PUBLISHED_SMOB, count: 3, populationSize: 10, generations: 4, seed: 1 };
const cellsOf = ({ genes, conditions }) =>
  genes.flatMap((gene) => conditions.map((condition) => `${gene},${condition}`));

function noisy(rows, columns, signal = undefined) {
  const random = new Random(7);
  return matrixFromRows(
    range(rows).map((gene) => range(columns).map((at) => (signal?.(gene, at) ?? 0) + random.normal())),
  );
}

describe('smob', () => {
  it('draws most genes from the quarter that shares a pattern', () => {
    const matrix = noisy(100, 8, (gene, condition) => (gene % 4 === 0 ? 6 * (condition % 2) : 0));
    const [{ genes }] = smob(matrix, { ...QUICK, count: 1, populationSize: 80, generations: 40 });
    expect(genes.filter((gene) => gene % 4 === 0).length / genes.length).toBeGreaterThan(0.5);
  });

  it('steers later searches away from the cells already taken', () => {
    const matrix = noisy(100, 8, (gene, condition) => (gene % 4 === 0 ? 6 * (condition % 2) : 0));
    const [first, second] = smob(matrix, { ...QUICK, count: 2, populationSize: 40, generations: 20 }).map(cellsOf);
    expect(second.filter((cell) => first.includes(cell)).length / second.length).toBeLessThan(0.1);
  });

  it('returns distinct, complete, large enough biclusters with their measures', () => {
    const anyHoles = fc.array(fc.nat(20 * 9 - 1), { maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(anyHoles, fc.nat(), fc.integer({ min: 1, max: 11 }), (holes, seed, populationSize) => {
        const matrix = noisy(20, 9);
        for (const cell of holes) matrix.values[cell] = NaN;
        const biclusters = smob(matrix, { ...QUICK, seed, populationSize });
        expect(new Set(biclusters.map((bicluster) => cellsOf(bicluster).join(' '))).size).toBe(QUICK.count);
        for (const { genes, conditions, ...measures } of biclusters) {
          for (const side of [genes, conditions]) {
            expect(side).toEqual([...new Set(side)].sort((a, b) => a - b));
            expect(side.length).toBeGreaterThanOrEqual(MINIMUM_SIDE);
          }
          expect(genes.flatMap((gene) => conditions.map((at) => matrix.values[gene * 9 + at]))).not.toContain(NaN);
          expect(measures).toEqual(measureBicluster(matrix, { genes, conditions }));
        }
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it.each([
    ['3 genes', noisy(3, 9), 0],
    ['3 conditions', noisy(9, 3), 0],
    ['a missing cell in every 4 × 4', noisy(5, 5, (gene, condition) => (gene === condition ? NaN : 0)), 0],
    ['one complete 4 × 4', noisy(30, 9, (gene, condition) => (gene < 4 && condition < 4 ? 0 : NaN)), 1],
    ['5 × 4 cells', noisy(5, 4), 6],
    ['5 × 4 equal cells', matrixFromRows(Array(5).fill([1, 1, 1, 1])), 6],
  ])('finds all there is in a matrix with %s, and stops', (_, matrix, possible) => {
    const biclusters = smob(matrix, { ...QUICK, count: 100 });
    expect(new Set(biclusters.map((bicluster) => cellsOf(bicluster).join(' '))).size).toBe(possible);
    expect(biclusters).toHaveLength(possible);
  });

  it('depends on the seed, and finds the same first biclusters whatever the count', () => {
    const matrix = noisy(40, 8);
    const biclusters = smob(matrix, QUICK);
    expect(smob(matrix, { ...QUICK, count: 2 })).toEqual(biclusters.slice(0, 2));
    expect(smob(matrix, { ...QUICK, seed: 2 })).not.toEqual(biclusters);
  });

  it('reports progress after each search', () => {
    const fractions = [];
    smob(noisy(40, 8), { ...QUICK, onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions).toEqual([1 / 3, 2 / 3, 1]);
  });
});
