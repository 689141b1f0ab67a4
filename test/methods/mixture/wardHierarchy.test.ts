import fc from 'fast-check';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { cutHierarchy, wardHierarchy } from '../../../src/methods/mixture/wardHierarchy.js';
import { expectClose, groupsOf, mclust, mclustPoints, mean, normalMatrix, sum, toRows } from './support.js';

/** Tries every pair of clusters at every step. */
function plainWard(rows, count) {
  const sumOfSquares = (members) =>
    sum(
      rows[0].map((_, column) => {
        const values = members.map((member) => rows[member][column]);
        return sum(values.map((value) => (value - mean(values)) ** 2));
      }),
    );
  let clusters = rows.map((_, point) => [point]);
  while (clusters.length > count) {
    const pairs = clusters.flatMap((first, index) => clusters.slice(0, index).map((second) => [first, second]));
    const costs = pairs.map((pair) => sumOfSquares(pair.flat()) - sum(pair.map(sumOfSquares)));
    const cheapest = pairs[costs.indexOf(Math.min(...costs))];
    clusters = [...clusters.filter((cluster) => !cheapest.includes(cluster)), cheapest.flat()];
  }
  return rows.map((_, point) => clusters.findIndex((cluster) => cluster.includes(point)));
}

describe('wardHierarchy', () => {
  it('has the heights of hclust(dist(x), "ward.D2")', () => {
    const heights = wardHierarchy(mclustPoints).map(({ cost }) => Math.sqrt(2 * cost));
    expectClose(heights, mclust.wardHeights, 1e-8);
  });

  it('is cut like the hierarchy that tries every pair', () => {
    fc.assert(
      fc.property(fc.integer(), fc.integer({ min: 1, max: 6 }), (seed, clusters) => {
        const points = normalMatrix(12, 3, seed);
        const labels = cutHierarchy(wardHierarchy(points), clusters);
        expect(groupsOf(labels)).toEqual(groupsOf(plainWard(toRows(points), clusters)));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('yields as many clusters as asked for among tied points', () => {
    const lattice = fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 4, maxLength: 20 });
    fc.assert(
      fc.property(lattice, (rows) => {
        expect(new Set(cutHierarchy(wardHierarchy(matrixFromRows(rows)), 4))).toEqual(new Set([0, 1, 2, 3]));
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
