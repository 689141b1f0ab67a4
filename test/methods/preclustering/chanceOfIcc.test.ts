import fc from 'fast-check';
import { chanceOfIcc, planRandomClasses } from '../../../src/methods/preclustering/chanceOfIcc.js';
import { Random } from '../../../src/methods/Random.js';

const LIMITS = { minGenes: 4, maxClusters: 8 };

/** By chance, small subclasses of large classes are tight, and small ones vary most. */
const KINDS = [
  { classSize: 4, size: 4, mean: 0, deviation: 0.3 },
  { classSize: 200, size: 4, mean: 1.2, deviation: 0.2 },
  { classSize: 200, size: 90, mean: 0.2, deviation: 0.02 },
];
const draw = ({ classSize, size, mean, deviation }, count, random) =>
  Array.from({ length: count }, () => ({ classSize, size, icc: Math.tanh(mean + deviation * random.normal()) }));
const drawAll = (count, random) => KINDS.flatMap((kind) => draw(kind, count, random));

test('plans cheap classes many times, and costly or numerous ones once', () => {
  expect(planRandomClasses([4, 9], LIMITS)).toEqual([...Array(2500).fill(9), ...Array(2500).fill(4)]);
  expect(planRandomClasses([4, 20000, 9000], LIMITS)).toEqual([20000, 9000, 4]);
  expect(planRandomClasses(Array(6000).fill(4), LIMITS)).toEqual(Array(6000).fill(4));
  expect(planRandomClasses([], LIMITS)).toEqual([]);
});

test('about 5% of chance subclasses of each kind have p < 0.05', () => {
  const random = new Random(1);
  const pool = drawAll(300, random);
  for (const kind of KINDS) {
    const share = chanceOfIcc(draw(kind, 500, random), pool).filter((log10P) => 10 ** log10P < 0.05).length / 500;
    expect(Math.abs(share - 0.05)).toBeLessThan(0.03);
  }
});

test('judges an ICC by its sizes, beyond the resolution of the pool', () => {
  const observed = [
    { classSize: 190, size: 85, icc: 0.4 },
    { classSize: 190, size: 5, icc: 0.4 },
  ];
  const [tight, loose] = chanceOfIcc(observed, drawAll(100, new Random(2)));
  expect(tight).toBeLessThan(-6);
  expect(loose).toBe(0);
});

test('p is 1 without a pool, or when all subclasses are perfect', () => {
  const perfect = { classSize: 4, size: 4, icc: 1 };
  expect(chanceOfIcc([perfect], [])).toEqual([0]);
  expect(chanceOfIcc([perfect], Array(50).fill(perfect))).toEqual([0]);
});

test('p never rises with ICC, and ignores the order of the pool', () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 1, max: 40 }), (seed, count) => {
      const random = new Random(seed);
      const pool = drawAll(count, random);
      const observed = [-1, 0, 0.2, 0.5, 0.9, 1].map((icc) => ({ classSize: 30, size: 10, icc }));
      const log10P = chanceOfIcc(observed, pool);
      expect(log10P).toEqual(log10P.toSorted((first, second) => second - first));
      expect(chanceOfIcc(observed, random.shuffle(pool))).toEqual(log10P);
    }),
    { seed: 8, numRuns: 30 },
  );
});
