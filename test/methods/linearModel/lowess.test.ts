import { heightAt, lowess } from '../../../src/methods/linearModel/lowess.js';
import { readCases } from '../statistics/expectations.js';

test.each(readCases('counts/lowess.json'))('agrees with R: $name', ({ x, y, curve: expected }) => {
  const curve = lowess(Float64Array.from(x), Float64Array.from(y), { span: 0.5 });
  expect(expected.x.map((at) => heightAt(curve, at))).toEqual(expected.y.map((height) => expect.closeTo(height, 10)));
  expect([heightAt(curve, -100), heightAt(curve, 100)]).toEqual([curve.y[0], curve.y.at(-1)]);
});

test('points that all share their x give their mean', () => {
  expect(lowess(Float64Array.of(2, 2), Float64Array.of(1, 3), { span: 0.5 })).toEqual({ x: [2], y: [2] });
});
