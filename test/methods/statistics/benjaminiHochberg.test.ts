import fc from 'fast-check';
import { benjaminiHochberg } from '../../../src/methods/statistics/benjaminiHochberg.js';

const adjust = (p) => Array.from(benjaminiHochberg(p.map(Math.log10)), (log10Q) => 10 ** log10Q);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));

test('agrees with R', () => {
  // R: p.adjust(p, "BH")
  expect(adjust([0.04, 0.001, 0.03, 0.03, 0.9, 0.011, 1])).toEqual(
    closeTo([0.056, 0.007, 0.0525, 0.0525, 1, 0.0385, 1]),
  );
});

test('q is the least false discovery rate at which a p would be called', () => {
  const lists = fc.array(
    fc.nat(50).map((step) => (step / 50) ** 3),
    { maxLength: 60, size: 'max' },
  );
  const property = fc.property(lists, (p) => {
    const rateAt = (cut) => (cut * p.length) / p.filter((other) => other <= cut).length;
    expect(adjust(p)).toEqual(closeTo(p.map((own) => Math.min(1, ...p.filter((cut) => cut >= own).map(rateAt)))));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('keeps values far below 1e-308 apart', () => {
  expect([...benjaminiHochberg([-900, -1000])]).toEqual([-900, -1000 + Math.log10(2)]);
});
