import { tuneForest } from '../../../src/methods/classification/tuneForest.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { binGenes } from '../../support/binGenes.js';
import { trainForest } from '../../../src/methods/forest/trainForest.js';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';

// One gene separates three classes, which a single split cannot.
const samples = [...Array(15).keys()];
const classOf = samples.map((sample) => sample % 3);
const binned = binGenes(matrixFromRows([samples.map((sample) => classOf[sample] + sample / 100)]), samples);
const data = { genes: [0], samples, classOf, classCount: 3, subjectOf: samples };
const stump = { ...PUBLISHED_FOREST, trees: 1, maxDepth: 1, bootstrap: false };

describe('tuneForest', () => {
  const grow = async (recipes) => recipes.map(({ data: own, ...options }) => trainForest(binned, own, options));
  let trials, best;
  beforeAll(
    async () => ({ trials, best } = await tuneForest(binned, data, { trials: 7, seed: 1, first: stump, grow })),
  );

  it('tries the given settings first, in five stratified folds', () => {
    expect(trials[0]).toEqual({
      settings: stump,
      accuracy: expect.closeTo(2 / 3, 12),
      foldAccuracies: Array(5).fill(2 / 3),
    });
  });

  it('picks the earliest of the most accurate trials', () => {
    expect(best).toBe(trials.findIndex(({ accuracy }) => accuracy === 1));
  });

  it.each([
    ['trees', 10, 200],
    ['maxDepth', 1, 20],
    ['minSamplesSplit', 2, 10],
    ['minSamplesLeaf', 1, 4],
    ['maxFeatures', 0.1, 1],
  ])('varies %s between %d and %d', (name, least, most) => {
    const tried = trials.slice(1).map(({ settings }) => settings[name]);
    expect(Math.min(...tried)).toBeGreaterThanOrEqual(least);
    expect(Math.max(...tried)).toBeLessThanOrEqual(most);
    expect(new Set(tried).size).toBeGreaterThan(1);
  });

  it('makes the same first trials whatever their number', async () => {
    expect((await tuneForest(binned, data, { trials: 2, seed: 1, first: stump, grow })).trials).toEqual(
      trials.slice(0, 2),
    );
  });

  it('never tests on a subject that it trained on', async () => {
    const byClass = await tuneForest(
      binned,
      { ...data, subjectOf: classOf },
      { trials: 1, seed: 1, first: stump, grow },
    );
    expect(byClass.trials[0].foldAccuracies).toEqual([0, 0, 0]);
  });

  it('refuses a single subject', async () => {
    const oneSubject = { ...data, subjectOf: samples.map(() => 0) };
    await expect(tuneForest(binned, oneSubject, { trials: 1, seed: 1, first: stump, grow })).rejects.toThrow(
      'Tuning needs training samples from at least two subjects.',
    );
  });
});
