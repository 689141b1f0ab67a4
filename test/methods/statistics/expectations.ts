import { readFileSync } from 'node:fs';

/** The cases of a fixture under test/fixtures/, which names the call that made it. */
export function readCases(path) {
  return JSON.parse(readFileSync(new URL(`../../fixtures/${path}`, import.meta.url), 'utf8')).cases;
}

export function expectRelative(actual, expected, tolerance) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected));
}

export const withMissing = (values) => Float64Array.from(values, (value: number | null) => value ?? NaN);
export const range = (length) => Array.from({ length }, (_, index) => index);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
