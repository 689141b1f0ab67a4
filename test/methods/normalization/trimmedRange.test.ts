import fc from 'fast-check';
import { trimmedRange } from '../../../src/methods/normalization/trimmedRange.js';
import { Random } from '../../../src/methods/Random.js';

/** By mean ranks, as edgeR trims. */
function naive(values, share) {
  const sorted = values.toSorted();
  const places = new Map();
  sorted.forEach((value, place) => places.set(value, [places.get(value)?.[0] ?? place, place]));
  const first = Math.floor(values.length * share);
  const kept = sorted.filter((value) => {
    const [from, to] = places.get(value);
    return (from + to) / 2 >= first && (from + to) / 2 <= values.length - 1 - first;
  });
  return [kept[0] ?? NaN, kept.at(-1) ?? NaN];
}

test('keeps what a full sort keeps, with few values or many, tied or not, and in an order that misleads the guess', () => {
  const lengths = fc.oneof(fc.integer({ min: 0, max: 20 }), fc.constantFrom(5000, 8192));
  const property = fc.property(
    fc.integer(),
    lengths,
    fc.constantFrom(1, 3, 40, 1e9),
    fc.constantFrom(0.05, 0.3),
    fc.boolean(),
    (seed, length, distinct, share, misleads) => {
      const random = new Random(seed);
      const values = new Float64Array(length).map((_, index) =>
        misleads && index % 8 === 0 ? -1 - index : random.integer(distinct),
      );
      expect(trimmedRange(values, share, (value) => value)).toEqual(naive(values, share));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});
