import { deriveSeed, Random } from '../../src/methods/Random.js';

const draw = (seed, count, next = (random) => random.uniform()) => {
  const random = new Random(seed);
  return Array.from({ length: count }, () => next(random));
};
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('a seed fixes the stream', () => {
  expect(draw(7, 5)).toEqual(draw(7, 5));
  expect(draw(7, 5)).not.toEqual(draw(8, 5));
});

test('derived seeds differ by seed and by name', () => {
  const seeds = [1, 2].flatMap((seed) => Array.from({ length: 500 }, (_, tree) => deriveSeed(seed, 'tree', tree)));
  expect(new Set(seeds).size).toBe(1000);
});

test('draws have the moments of their distributions', () => {
  const normal = draw(1, 40_000, (random) => random.normal());
  expect(mean(draw(1, 40_000))).toBeCloseTo(0.5, 2);
  expect(Math.abs(mean(normal))).toBeLessThan(0.02);
  expect(Math.abs(mean(normal.map((value) => value ** 2)) - 1)).toBeLessThan(0.03);
});

test('every order of three items is equally likely', () => {
  const counts = {};
  for (const order of draw(1, 6000, (random) => random.shuffle(['a', 'b', 'c']).join(''))) {
    counts[order] = (counts[order] ?? 0) + 1;
  }
  expect(Object.keys(counts)).toHaveLength(6);
  for (const count of Object.values(counts)) expect(Math.abs(count - 1000)).toBeLessThan(120);
});
