import { inferValueKind, suggestedValueKind, ValueProfile } from '../../src/formats/inferValueKind.js';

function profileOf(values) {
  const profile = new ValueProfile();
  profile.add(Float64Array.from(values));
  return profile;
}

// Evenly spaced quantiles of a logistic distribution stand for log2 expression.
const logs = Array.from({ length: 2000 }, (_, index) => 5 + 1.2 * Math.log((index + 0.5) / (1999.5 - index)));
const linear = logs.map((value) => 2 ** value);

test.each([
  ['counts', linear.map((value) => Math.floor(value / 4)), 'COUNTS'],
  ['intensities', linear, 'LINEAR'],
  ['log intensities', logs, 'LOG'],
  ['log ratios', logs.map((value) => (value - 5) / 3), 'LOG'],
  ['whole logarithms times 100', linear.map((value) => Math.round(100 * Math.log(Math.ceil(value)))), null],
  ['whole log ratios', logs.map((value) => Math.round(100 * (value - 5))), null],
  ['whole intensities with negatives', linear.map((value) => Math.round(value - 20)), null],
  ['whole intensities raised to 0', linear.map((value) => Math.max(0, Math.round(30 * value - 500))), null],
  ['estimated counts', linear.map((value, index) => (index % 2 ? Math.round(value) : value)), null],
  ['proportions', linear.map((value) => value / (value + 30)), null],
  ['logarithms with an undeclared code for missing', logs.map((value, index) => (index % 30 ? value : 9999)), null],
  ['too few values', logs.slice(-20), null],
])('judges %s', (_, values, kind) => {
  expect(inferValueKind(profileOf(values))).toBe(kind);
});

test('summarises the values', () => {
  const profile = profileOf([-1, NaN, 0, 1, 8]);
  expect(profile).toMatchObject({ minimum: -1, maximum: 8, missingCount: 1, presentCount: 4 });
  expect(profile.describe()).toBe('whole numbers from -1 to 8, 1 of them negative');
  expect(profile.skewness).toBeCloseTo(1.0182337649086284, 12); // scipy.stats.skew([-1, 0, 1, 8])
  expect(profileOf([NaN]).describe()).toBe('no values');
});

test.each([
  [[0, 3, 900], { countsIfWhole: true }, 'COUNTS'],
  [[0, -3, 900], { countsIfWhole: true }, null],
  [[0, 1.5, 6], { countsIfWhole: true }, null],
  [[0, 1.5, 6], { countsIfWhole: true, logIfSmall: true }, 'LOG'],
  [[0, 1.5, 600], { logIfSmall: true }, null],
])('the values %j in a format with %j are %s', (values, hints, kind) => {
  const profile = new ValueProfile();
  profile.add(Float64Array.from(values));
  expect(suggestedValueKind(profile, hints)).toBe(kind);
});
