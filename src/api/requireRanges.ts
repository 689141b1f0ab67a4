import { requireInput } from '../base/requireInput.js';
import { NESTED, RANGES } from '../generated/ranges.js';

/** Holds every number of an input, at any depth, to the range that the schema gives it. */
export function requireRanges(type: string, input: object): void {
  const values = input as Record<string, unknown>;
  for (const [field, { min = -Infinity, above = -Infinity, max = Infinity, wording }] of Object.entries(RANGES[type])) {
    const value = values[field];
    if (typeof value !== 'number') continue;
    requireInput(value >= min && value > above && value <= max, `\`${field}\` must be ${wording}, not ${value}.`);
  }
  for (const [field, innerType] of Object.entries(NESTED[type])) {
    for (const inner of [values[field] ?? []].flat()) requireRanges(innerType, inner);
  }
}
