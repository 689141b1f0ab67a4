import { combineFindings } from '../../../src/methods/comparison/combineFindings.js';
import { confirmReplications } from '../../../src/methods/comparison/confirmReplications.js';
import { Random } from '../../../src/methods/Random.js';
import { range } from '../statistics/expectations.js';

/** Two studies that both have this p for a line. */
const combined = (pValues) =>
  combineFindings(
    pValues.map((p) => [1, 2].map((study) => ({ study, z: 0, log10P: Math.log10(p), effect: null }))),
    { twoSided: false },
  );
const qValues = (combinations) => combinations.map(({ replication }) => replication.adjusted);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));

test('the stricter test is adjusted over what the first found', () => {
  // In R, p.adjust(first, "BH") is 4e-4, 0.002, 0.4 and 0.9, and p.adjust(c(0.02, 0.3), "BH") is 0.04 and 0.3.
  const [first, stricter] = [combined([1e-4, 1e-3, 0.3, 0.9]), combined([0.02, 0.3, 0.35, 0.95])];
  expect(qValues(confirmReplications(first, stricter, 0.05))).toEqual(closeTo([0.04, 0.3, 0.4, 0.95]));
});

test.each(range(5))('a test that is no stricter changes nothing, seed %i', (seed) => {
  const random = new Random(seed);
  const first = combined(range(200).map(() => random.uniform() ** 4));
  expect(qValues(confirmReplications(first, first, 0.05))).toEqual(closeTo(qValues(first)));
});
