import fc from 'fast-check';
import { upperQuartile } from '../../../src/methods/normalization/upperQuartile.js';
import { sortedQuantile } from '../../../src/methods/statistics/sortedQuantile.js';

test('tallying gives what sorting every count gives', () => {
  const count = fc.oneof(
    fc.nat(5),
    fc.nat(10_000),
    fc.nat(1000).map((tenths) => tenths / 10),
  );
  fc.assert(
    fc.property(fc.array(count, { minLength: 1, maxLength: 60 }), fc.nat(30), (counts, zeros) => {
      const padded = Float64Array.from([...counts, ...new Array(zeros).fill(0)]);
      expect(upperQuartile(padded, zeros)).toBe(sortedQuantile(Float64Array.from(counts).sort(), 0.75));
    }),
    { seed: 1, numRuns: 500 },
  );
});
