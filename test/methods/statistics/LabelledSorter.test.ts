import fc from 'fast-check';
import { Random } from '../../../src/methods/Random.js';
import { LabelledSorter } from '../../../src/methods/statistics/LabelledSorter.js';
import { range } from './expectations.js';

function expectSorted(values) {
  const sorter = new LabelledSorter(values.length + 3);
  sorter.values.set(values);
  sorter.labels.set(range(values.length));
  sorter.sort(values.length);
  const order = range(values.length).sort((first, second) => values[first] - values[second]);
  const misplaced = order.findIndex(
    (label, index) => sorter.labels[index] !== label || sorter.values[index] !== values[label],
  );
  expect(misplaced).toBe(-1);
}

test('agrees with a stable comparison sort on any numbers', () => {
  const kinds = [fc.double({ noNaN: true }), fc.double({ min: 0, max: 1, noNaN: true }), fc.nat(4), fc.integer()];
  const lists = fc.oneof(...kinds.map((kind) => fc.array(kind, { maxLength: 300, size: 'max' })));
  fc.assert(fc.property(lists, expectSorted), { seed: 1, numRuns: 200 });
});

test.each([
  ['zeros among skewed values', 3000, (random) => random.integer(2) * Math.exp(8 * random.normal())],
  ['tight clusters', 3000, (random) => random.integer(30) + 1e-12 * random.uniform()],
  ['infinite values', 200, (random) => [-Infinity, Infinity, random.normal()][random.integer(3)]],
  ['a range that overflows', 200, (random) => (2 * random.uniform() - 1) * Number.MAX_VALUE],
  ['values of every magnitude', 2000, (random) => 2 ** (random.integer(2000) - 1000)],
  ['a range too narrow to divide', 200, (random) => random.integer(9) * Number.MIN_VALUE],
])('sorts %s', (_, count, draw) => {
  const random = new Random(1);
  expectSorted(range(count).map(() => draw(random)));
});

test('sorts so many values that their indexes leave few bits for cells', () => {
  expectSorted(range(2 ** 18 + 1).reverse());
});
