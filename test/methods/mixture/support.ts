import { readFileSync } from 'node:fs';
import { createMatrix, matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';

/** What mclust gives on simulated points; generate.R beside the file holds the calls. */
export const mclust = JSON.parse(readFileSync(new URL('../../fixtures/mixture/mclust.json', import.meta.url), 'utf8'));
export const mclustPoints = matrixFromRows(mclust.x);

export function normalMatrix(rows, columns, seed) {
  const random = new Random(seed);
  const matrix = createMatrix(rows, columns);
  matrix.values.set(matrix.values.map(() => random.normal()));
  return matrix;
}

export function toRows({ rows, columns, values }) {
  return Array.from({ length: rows }, (_, row) => Array.from(values.subarray(row * columns, (row + 1) * columns)));
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;

export function expectClose(actual, expected, tolerance = 1e-10) {
  const [found, wanted] = [actual, expected].map((values) => Array.from(values).flat());
  expect(found).toHaveLength(wanted.length);
  expect(Math.max(0, ...found.map((value, index) => Math.abs(value - wanted[index])))).toBeLessThan(tolerance);
}

/** The groups of a partition, whatever their labels. */
export function groupsOf(labels) {
  return Array.from(labels, (label) => labels.indexOf(label));
}
