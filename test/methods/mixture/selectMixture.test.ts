import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { isEllipsoidal } from '../../../src/methods/mixture/covarianceModels.js';
import { selectMixture } from '../../../src/methods/mixture/selectMixture.js';
import { groupsOf, mclust, mclustPoints, normalMatrix, toRows } from './support.js';

describe('selectMixture', () => {
  it('reaches the BIC of Mclust', () => {
    expect(selectMixture(mclustPoints, { maxComponents: 5, seed: 1 }).bic).toBeGreaterThan(mclust.best.bic - 0.1);
  });

  it('gives the same fit for the same seed', () => {
    const points = normalMatrix(12, 3, 1);
    const options = { maxComponents: 3, seed: 7 };
    expect(selectMixture(points, options)).toEqual(selectMixture(points, options));
  });

  it('recovers eight planted groups', () => {
    const planted = Array.from({ length: 64 }, (_, point) => point % 8);
    const rows = toRows(normalMatrix(64, 16, 1));
    rows.forEach((row, point) => (row[planted[point]] += 15));
    const fit = selectMixture(matrixFromRows(rows), { maxComponents: 8, seed: 1 });
    expect(groupsOf(fit.assignments)).toEqual(planted);
  });

  it('finds a tight group inside a loose one', () => {
    const rows = toRows(normalMatrix(24, 6, 1)).map((row, point) => row.map((value) => value / (point < 8 ? 20 : 1)));
    const fit = selectMixture(matrixFromRows(rows), { maxComponents: 2, seed: 1 });
    expect(groupsOf(fit.assignments)).toEqual(rows.map((_, point) => (point < 8 ? 0 : 8)));
  });

  it('finds two long ellipsoids in a class so large that they get one start', () => {
    const planted = Array.from({ length: 400 }, (_, point) => point % 2);
    const rows = toRows(normalMatrix(400, 25, 1)).map(([along, ...across], point) =>
      across.map((value, column) => value + 3 * along + (column % 2 === planted[point] ? 10 : 0)),
    );
    const fit = selectMixture(matrixFromRows(rows), { maxComponents: 2, seed: 1 });
    expect(isEllipsoidal(fit.model)).toBe(true);
    expect(groupsOf(fit.assignments)).toEqual(planted);
  });

  it('tries ellipsoids only from five points per dimension', () => {
    const alongDiagonal = toRows(normalMatrix(10, 2, 1)).map(([along, across]) => [along, along + across / 20]);
    const modelOf = (rows) => selectMixture(matrixFromRows(rows), { maxComponents: 1, seed: 1 }).model;
    expect(modelOf(alongDiagonal)).toBe('EEE');
    expect(modelOf(alongDiagonal.slice(1))).toBe('EII');
  });
});
