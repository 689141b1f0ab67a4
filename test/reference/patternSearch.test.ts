import { plantModules } from '../../bench/plantModules.js';
import { rowOf } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';
import { clusteringScore } from '../support/clusteringScore.js';
import { plantBiclusters } from '../support/plantBiclusters.js';
import {
  dataPath,
  importOnce,
  largest,
  mean,
  median,
  readJson,
  readTable,
  readText,
  report,
  server,
} from '../support/referenceData.js';
import { matrixText, range } from '../support/smallWorld.js';

/** Tables I and II of the biclustering paper: MSA, MSR, volume and gene variance. */
const PUBLISHED = {
  cho: [
    [30.9, 504.0, 154, 1590],
    [14.2, 176.1, 110, 1023],
    [23.8, 524.2, 120, 1752],
    [26.4, 445.3, 240, 2402],
    [23.8, 338.8, 143, 1028],
    [18.8, 226.7, 132, 1007],
  ],
  lymphoma: [
    [50.4, 3470.2, 434, 20877],
    [33.2, 2077.2, 238, 16571],
    [40.3, 2054.0, 420, 7794],
    [38.3, 5523.0, 315, 19919],
    [8.1, 83.3, 124, 7388],
    [26.9, 2916.6, 162, 11548],
  ],
};

const search = (dataset, fields, options = {}) =>
  server.nodes('biclustering', { matrix: { dataset }, ...options }, 'biclusters', fields);
const importMatrix = (name, files) => server.import('Dataset', { files }, { name, values: 'LOG' });
const importRows = (name, rows) =>
  importMatrix(
    name,
    matrixText(
      rows.map((_, gene) => `g${gene}`),
      rows[0].map((_, column) => `c${column}`),
      rows,
    ),
  );
const numbers = (names) => names.map((name) => Number(name.slice(1)));

async function scoreOf(dataset, truth) {
  const found = await search(dataset, 'rows(first: 1000) { nodes { labels } } samples { name }', {
    count: truth.length,
  });
  const cells = found.map(({ rows, samples }) => ({
    genes: numbers(rows.nodes.map(({ labels }) => labels[0])),
    conditions: numbers(samples.map(({ name }) => name)),
  }));
  return clusteringScore(cells, truth);
}

test('the planted biclusters of the UniBic suite are recovered', async () => {
  const scores = await Promise.all(
    Object.entries(readJson(dataPath('external/planted/truth.json'))).map(async ([name, truth]) => {
      await importMatrix(name, readText(dataPath(`external/planted/${name}.tsv.gz`)));
      return scoreOf(
        name,
        truth.map(({ rows, samples }) => ({ genes: numbers(rows), conditions: numbers(samples) })),
      );
    }),
  );
  const figures = report('planted', {
    count: scores.length,
    mean: mean(scores),
    median: median(scores),
    lowest: Math.min(...scores),
  });
  expect(figures.count).toBe(25);
  expect(figures.mean).toBeGreaterThanOrEqual(0.95);
  expect(figures.median).toBeGreaterThanOrEqual(0.97);
});

test.each([0.1, 0.25])('planted biclusters with noise of %f standard deviations are recovered', async (noise) => {
  const patterns = ['CONSTANT', 'SHIFTING', 'SCALING', 'SHIFT_AND_SCALE', 'ORDER_PRESERVING'];
  const scores = await Promise.all(
    patterns.map(async (pattern) => {
      const { matrix, truth } = plantBiclusters({ pattern, noise, seed: 1 });
      await importRows(
        `${pattern} ${noise}`,
        range(matrix.rows).map((row) => [...rowOf(matrix, row)]),
      );
      return scoreOf(`${pattern} ${noise}`, truth);
    }),
  );
  expect(report(`noise ${noise}`, { scores, mean: mean(scores) }).mean).toBeGreaterThanOrEqual(0.8);
});

test('noisy modules over a third, a half or all of 2,400 samples are recovered, with a tiny p', async () => {
  const { matrix, truth } = plantModules({ seed: 1 });
  await importRows(
    'wide modules',
    range(matrix.rows).map((row) => Array.from(rowOf(matrix, row), (value) => value.toFixed(2))),
  );
  const score = await scoreOf('wide modules', truth);
  const found = await search('wide modules', 'pValue { log10P }', { count: truth.length });
  const figures = report('wide modules', { score, largestLog10P: largest(found.map(({ pValue }) => pValue.log10P)) });
  expect(figures.score).toBeGreaterThanOrEqual(0.85);
  expect(figures.largestLog10P).toBeLessThan(-1000);
});

test.each([
  ['cho', 'external/yeast/cho.tsv', 6],
  ['lymphoma', 'external/lymphoma.matrix.gz', 5],
])('the paper’s biclusters of %s are equalled or bettered on all four objectives', async (dataset, file, needed) => {
  await importOnce(dataset, dataPath(file), 'log', '--missing', '999');
  const found = (await search(dataset, 'msa msr volume geneVariance geneCount')).filter(
    ({ volume, geneCount }) => volume / geneCount >= 6,
  );
  const met = PUBLISHED[dataset].map(([msa, msr, volume, variance]) =>
    found.some((own) => own.msa <= msa && own.msr <= msr && own.volume >= volume && own.geneVariance >= variance),
  );
  expect(report(dataset, met).filter(Boolean).length).toBeGreaterThanOrEqual(needed);
});

test('Cho shuffled within each gene has no significant bicluster', async () => {
  const rows = readTable(dataPath('external/yeast/cho.tsv')).map((row) => Object.values(row).slice(1));
  const significant = await Promise.all(
    range(10).map(async (seed) => {
      const random = new Random(seed);
      await importRows(
        `shuffled cho ${seed}`,
        rows.map((row) => random.shuffle([...row])),
      );
      return (await search(`shuffled cho ${seed}`, 'pValue { p }')).filter(({ pValue }) => pValue.p < 0.05).length;
    }),
  );
  expect(report('significant when shuffled', significant).filter((count) => count === 0).length).toBeGreaterThanOrEqual(
    9,
  );
});
