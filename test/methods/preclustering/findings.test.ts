import { foldSubclasses } from '../../../src/methods/preclustering/foldSubclasses.js';
import { hiddenOpposites } from '../../../src/methods/preclustering/hiddenOpposites.js';
import { profilePeaks } from '../../../src/methods/preclustering/profilePeaks.js';

const RISING = Float64Array.of(-2, -1, 1, 2);
const FALLING = RISING.toReversed();

test('a subclass folds under a leader only if both its genes and its profile repeat that leader’s', () => {
  const subclasses = [
    [[1, 2, 3, 4, 5, 6], RISING],
    [[5, 6, 7, 8], RISING],
    [[1, 2, 3, 4], FALLING],
    // It shares half with a variant and nothing with a leader, so variants make no chains.
    [[7, 8, 9, 10], RISING],
    [[1, 11, 12, 13], RISING],
  ].map(([genes, meanProfile]) => ({ genes, meanProfile }));
  expect(foldSubclasses(subclasses)).toEqual([null, 0, null, null, null]);
});

test.each([
  ['each turn of a cycle', [2, 3, -3, -2, 1, 2, -3], true, [1, 5]],
  ['a plateau once', [-3, -3, 2, 2.1, 1.9], true, [3]],
  ['no ripple', [5, -2, 1, -4], true, [0]],
  ['every high group, where groups have no order', [-3, -3, 2, 2.1, 1.9], false, [2, 3, 4]],
  ['nothing in a flat profile', [1, 1, 1], true, []],
])('peaks show %s', (_, profile, isSeries, expected) => {
  expect(profilePeaks(Float64Array.from(profile), { isSeries })).toEqual(expected);
});

test('opposite subclasses are hidden only by a flat mean, and only if their genes agree', () => {
  const split = (share, icc) => ({
    meanProfile: RISING.map((value) => share * value),
    subclasses: [
      { icc: 0.9, meanProfile: RISING },
      { icc: 0.9, meanProfile: Float64Array.of(2, -2, -2, 2) },
      { icc, meanProfile: FALLING },
    ],
  });
  expect([split(0.1, 0.8), split(0.7, 0.8), split(0.1, 0.1)].map(hiddenOpposites)).toEqual([[[0, 2]], [], []]);
});
