import fc from 'fast-check';
import { plantModules } from '../../../bench/plantModules.js';
import { Threads } from '../../../src/base/Threads.js';
import { measureTurned } from '../../../src/methods/biclustering/measureTurned.js';
import { createMatrix, matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { findBiclusters } from '../../../src/methods/patternSearch/findBiclusters.js';
import { liesIn } from '../../../src/methods/patternSearch/liesIn.js';
import { Random } from '../../../src/methods/Random.js';
import { clusteringScore } from '../../support/clusteringScore.js';
import { plantBiclusters } from '../../support/plantBiclusters.js';

const SIZES = { rows: 60, columns: 28, count: 2, height: 14, width: 11, seed: 1 };
const OPTIONS = { count: 2, seed: 1, inverted: true };
const SIGNIFICANT = Math.log10(0.05);

const search = (matrix, options) => findBiclusters(matrix, { ...options, threads: new Threads(1) });

describe('findBiclusters', () => {
  it.each(['CONSTANT', 'SHIFTING', 'SCALING', 'SHIFT_AND_SCALE', 'ORDER_PRESERVING'] as const)(
    'recovers and names planted %s biclusters',
    async (pattern) => {
      const { matrix, truth } = plantBiclusters({ ...SIZES, pattern });
      const found = await search(matrix, OPTIONS);
      expect(clusteringScore(found, truth)).toBeGreaterThan(0.95);
      expect(found[1].log10P).toBeLessThan(SIGNIFICANT);
      expect(found.map((bicluster) => bicluster.pattern)).toEqual([pattern, pattern]);
    },
  );

  it('copes with noise, overlap and missing cells, in any unit', async () => {
    const { matrix, truth } = plantBiclusters({ ...SIZES, pattern: 'SHIFTING', noise: 0.1, overlap: 3, missing: 0.05 });
    const found = await search(matrix, OPTIONS);
    expect(clusteringScore(found, truth)).toBeGreaterThan(0.95);
    const rescaled = await search({ ...matrix, values: matrix.values.map((value) => value * 1e6) }, OPTIONS);
    const unitless = (all: typeof found) => all.map(({ genes, conditions, log10P }) => [genes, conditions, log10P]);
    expect(unitless(rescaled)).toEqual(unitless(found));
  });

  it('finds the whole of a bicluster that spans most conditions', async () => {
    const { matrix, truth } = plantBiclusters({ ...SIZES, pattern: 'SCALING', count: 1, width: 22, noise: 0.1 });
    expect(clusteringScore(await search(matrix, { ...OPTIONS, count: 1 }), truth)).toBe(1);
  });

  it('takes in mirrored genes only when asked to', async () => {
    const { matrix, truth } = plantBiclusters({ ...SIZES, pattern: 'SHIFTING', count: 1, height: 20, inverted: 0.25 });
    const [{ genes, conditions, invertedGenes }] = truth;
    const [found] = await search(matrix, OPTIONS);
    expect(found).toMatchObject({ genes, conditions, invertedGenes, pattern: 'SHIFTING' });
    // Turned over, the mirrored genes are part of a perfect shifting pattern.
    expect([found.msa, found.msr]).toEqual([expect.closeTo(0, 9), expect.closeTo(0, 9)]);
    expect((await search(matrix, { ...OPTIONS, inverted: false }))[0]).toMatchObject({
      genes: genes.filter((gene) => !invertedGenes.includes(gene)),
      conditions,
      invertedGenes: [],
    });
  });

  it('finds noisy modules over a part or all of many conditions, and nothing else', async () => {
    const modules: [number, number][] = [
      [40, 0.5],
      [20, 1],
    ];
    const { matrix, truth } = plantModules({ seed: 1, rows: 90, columns: 130, modules });
    const found = (await search(matrix, { ...OPTIONS, count: 3 })).filter(({ log10P }) => log10P < SIGNIFICANT);
    expect(clusteringScore(found, truth)).toBeGreaterThan(0.9);
    expect(Math.max(...found.map(({ log10P }) => log10P))).toBeLessThan(-100);
  });

  it('finds nothing significant in skewed noise with many ties', async () => {
    const random = new Random(1);
    const matrix = createMatrix(150, 16);
    matrix.values.forEach((_, cell) => (matrix.values[cell] = Math.floor(Math.exp(2 * random.normal()))));
    expect((await search(matrix, OPTIONS)).filter(({ log10P }) => log10P < SIGNIFICANT)).toEqual([]);
  });

  it('finds nothing where there is nothing to search', async () => {
    for (const matrix of [createMatrix(0, 0), createMatrix(10, 10), matrixFromRows(Array(9).fill([1, 2, 3]))]) {
      expect(await search(matrix, OPTIONS)).toEqual([]);
    }
  });

  it('gives complete, distinct, measured biclusters with the significant first, the same for a seed', async () => {
    const pattern = fc.constantFrom('CONSTANT', 'SCALING', 'ORDER_PRESERVING' as const);
    await fc.assert(
      fc.asyncProperty(fc.nat(), pattern, fc.boolean(), async (seed, pattern, inverted) => {
        const { matrix } = plantBiclusters({ pattern, seed, rows: 30, columns: 13, height: 12, width: 8, overlap: 6 });
        const random = new Random(seed);
        const values = matrix.values.map((value) => (random.uniform() < 0.03 ? NaN : Math.round(value * 10)));
        const progress: number[] = [];
        const options = { count: 4, seed, inverted };
        const found = await search({ ...matrix, values }, { ...options, onProgress: (done) => progress.push(done) });

        expect(await search({ ...matrix, values }, options)).toEqual(found);
        expect(progress).toEqual([...progress.slice(0, -1).sort((first, second) => first - second), 1]);
        expect(found.length).toBeLessThanOrEqual(4);
        found.forEach((bicluster, at) => {
          for (const side of [bicluster.genes, bicluster.conditions]) {
            expect(side).toEqual([...new Set(side)].sort((first, second) => first - second));
          }
          expect(bicluster).toMatchObject({ ...measureTurned({ ...matrix, values }, bicluster) });
          // A missing cell would make the variance NaN.
          expect(Number.isFinite(bicluster.geneVariance + bicluster.log10P)).toBe(true);
          if (found[at + 1]?.log10P < SIGNIFICANT) expect(bicluster.log10P).toBeLessThan(SIGNIFICANT);
          expect(found.filter((other) => liesIn(bicluster, other))).toEqual([bicluster]);
        });
      }),
      { seed: 1, numRuns: 3 },
    );
  });
});
