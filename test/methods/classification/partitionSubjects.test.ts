import fc from 'fast-check';
import { splitSamples } from '../../../src/methods/classification/splitSamples.js';
import { stratifiedFolds } from '../../../src/methods/classification/stratifiedFolds.js';

const range = (length) => [...Array(length).keys()];
const ascending = (list) => list.toSorted((a, b) => a - b);
/** Each subject is the list of its samples' classes. */
const designOf = (subjects) => ({
  classOf: subjects.flat(),
  subjectOf: subjects.flatMap((classes, subject) => classes.map(() => subject)),
});
const independent = (classSizes) => designOf(classSizes.flatMap((size, label) => Array(size).fill([label])));
const countIn = (samples, { classOf }, label) => samples.filter((sample) => classOf[sample] === label).length;
const subjectsIn = (samples, { subjectOf }) => new Set(samples.map((sample) => subjectOf[sample])).size;
const anySubjects = fc.array(fc.array(fc.nat(4), { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 8 });
const anyClassSizes = fc.array(fc.integer({ min: 2, max: 30 }), { minLength: 2, maxLength: 5 });

describe('splitSamples', () => {
  it('holds out the nearest whole share of each class, but never none or all of it', () => {
    fc.assert(
      fc.property(anyClassSizes, fc.constantFrom(0.05, 0.3, 0.5, 0.9), fc.nat(), (sizes, testFraction, seed) => {
        const design = independent(sizes);
        const { test } = splitSamples(design, { testFraction, seed });
        sizes.forEach((size, label) => {
          const target = Math.min(size - 1, Math.max(1, testFraction * size));
          expect(Math.abs(countIn(test, design, label) - target)).toBeLessThan(0.501);
        });
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('keeps subjects whole, and puts every shared class on both sides whenever some split does', () => {
    fc.assert(
      fc.property(anySubjects, fc.nat(), (subjects, seed) => {
        const design = designOf(subjects);
        const { training, test } = splitSamples(design, { testFraction: 0.3, seed });
        expect(ascending([...training, ...test])).toEqual(range(design.classOf.length));
        expect(subjectsIn(training, design) + subjectsIn(test, design)).toBe(subjects.length);

        const holders = range(5).map((label) => range(subjects.length).filter((one) => subjects[one].includes(label)));
        const spreads = (sideOf) => holders.every((ones) => ones.length < 2 || new Set(ones.map(sideOf)).size === 2);
        const isPossible = range(2 ** subjects.length).some((sides) => spreads((one) => (sides >> one) & 1));
        expect(spreads((one) => test.includes(design.subjectOf.indexOf(one)))).toBe(isPossible);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it('holds out three of ten pairs', () => {
    const design = designOf(Array(10).fill([0, 1]));
    const { test } = splitSamples(design, { testFraction: 0.3, seed: 1 });
    expect([subjectsIn(test, design), countIn(test, design, 0), countIn(test, design, 1)]).toEqual([3, 3, 3]);
  });

  it('trains on a class that has one subject', () => {
    const design = designOf([[0, 0, 0], [1], [1], [1]]);
    expect(countIn(splitSamples(design, { testFraction: 0.3, seed: 1 }).training, design, 0)).toBe(3);
  });

  it('repeats a split for its seed, and holds out every subject for some seed', () => {
    const design = designOf(range(12).map((subject) => Array(2 + (subject % 3)).fill(subject % 2)));
    const heldOut = (seed) => splitSamples(design, { testFraction: 0.3, seed }).test;
    expect(heldOut(1)).toEqual(heldOut(1));
    expect(subjectsIn(range(30).flatMap(heldOut), design)).toBe(12);
  });
});

describe('stratifiedFolds', () => {
  it('spreads each class evenly', () => {
    fc.assert(
      fc.property(anyClassSizes, fc.nat(), (sizes, seed) => {
        const design = independent(sizes);
        const folds = stratifiedFolds(design, range(design.classOf.length), { folds: 5, seed });
        const spread = (counts) => Math.max(...counts) - Math.min(...counts);
        for (const label of sizes.keys()) {
          expect(spread(folds.map((fold) => countIn(fold, design, label)))).toBeLessThanOrEqual(1);
        }
        expect(spread(folds.map((fold) => fold.length))).toBeLessThanOrEqual(1);
      }),
      { seed: 3, numRuns: 50 },
    );
  });

  it('holds out each given sample once, with its subject, in as many folds as the subjects allow', () => {
    fc.assert(
      fc.property(anySubjects, fc.nat(), (subjects, seed) => {
        const design = designOf(subjects);
        const samples = range(design.classOf.length).slice(1);
        const folds = stratifiedFolds(design, samples, { folds: 5, seed });
        expect(ascending(folds.flat())).toEqual(samples);
        expect(folds.reduce((sum, fold) => sum + subjectsIn(fold, design), 0)).toBe(subjectsIn(samples, design));
        expect(folds).toHaveLength(Math.min(5, subjectsIn(samples, design)));
      }),
      { seed: 4, numRuns: 100 },
    );
  });
});
