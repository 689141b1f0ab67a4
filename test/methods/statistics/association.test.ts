import { categoricalAssociation } from '../../../src/methods/statistics/association.js';
import { expectRelative, range } from './expectations.js';

function associationIn(table, arrange = (samples) => samples) {
  const samples = arrange(
    table.flatMap((row, group) => row.flatMap((count, level) => range(count).map(() => ({ group, level })))),
  );
  return categoricalAssociation(
    samples.map(({ group }) => group),
    samples.map(({ level }) => level),
    { seed: 1 },
  );
}

test('a large table agrees with R, and levels that do not occur do not count', () => {
  // R: chisq.test(matrix(c(20, 10, 8, 15, 12, 25), 2), correct = FALSE)
  const result = associationIn([
    [20, 8, 0, 12],
    [10, 15, 0, 25],
  ]);
  expectRelative(result.strength, Math.sqrt(9.03172737955346 / 90), 1e-12);
  expectRelative(10 ** result.log10P, 0.0109341573275341, 1e-12);
});

// R: fisher.test(table). The chi-square tails would be 0.014 and 0.021.
test.each([
  [
    [
      [3, 0],
      [0, 3],
    ],
    1,
    0.1,
  ],
  [
    [
      [5, 1],
      [1, 5],
    ],
    2 / 3,
    0.08008658008658,
  ],
])('the small table %j is within three standard errors of its exact p', (table, strength, p) => {
  const result = associationIn(table);
  expect(result.strength).toBeCloseTo(strength, 12);
  expect(Math.abs(10 ** result.log10P - p)).toBeLessThan(3 * Math.sqrt((p * (1 - p)) / 9999));
});

test('the order of the samples does not change the draws', () => {
  const table = [
    [4, 1, 1],
    [1, 2, 3],
  ];
  expect(associationIn(table, (samples) => samples.toReversed()).log10P).toBe(associationIn(table).log10P);
});

test('a balanced batch, or a level for each sample, is no evidence', () => {
  expect(
    associationIn([
      [2, 2],
      [2, 2],
    ]),
  ).toEqual({ strength: 0, log10P: 0 });
  expect(categoricalAssociation([0, 0, 0, 1, 1, 1], range(6), { seed: 1 }).log10P).toBe(0);
});

test('one level or one group has no association', () => {
  expect([associationIn([[3], [4]]), associationIn([[3, 4]])]).toEqual([null, null]);
});
