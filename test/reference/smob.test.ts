import { measureBicluster } from '../../src/methods/biclustering/measureBicluster.js';
import { matrixFromRows } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';
import {
  dataPath,
  importOnce,
  largest,
  mean,
  median,
  readJson,
  readTable,
  referencePath,
  report,
  server,
} from '../support/referenceData.js';
import { range } from '../support/smallWorld.js';

const MEASURES = ['msa', 'msr', 'volume', 'geneVariance'];
const measure = (cells) =>
  measureBicluster(matrixFromRows(cells), { genes: range(cells.length), conditions: range(cells[0].length) });
const search = (dataset) =>
  server.nodes(
    'biclustering',
    { matrix: { dataset }, algorithm: 'SMOB' },
    'biclusters',
    `${MEASURES.join(' ')} geneCount samples { name }`,
  );

// The API measures only the biclusters that it finds, so this one check calls the method itself.
test('the four measures agree with NumPy', () => {
  const errors = readJson(referencePath('bicluster-measures.json')).flatMap((expected) =>
    MEASURES.map((name) => Math.abs(measure(expected.values)[name] - expected[name])),
  );
  expect(report('measures, worst error', largest(errors))).toBeLessThan(1e-9);
});

test('SMOB’s 100 biclusters of Cho beat random ones of their shape', async () => {
  await importOnce('cho', dataPath('external/yeast/cho.tsv'), 'log');
  const biclusters = await search('cho');
  const rows = readTable(dataPath('external/yeast/cho.tsv'))
    .map((row) => Object.values(row).slice(1).map(Number))
    .filter((row) => !row.some(Number.isNaN));
  const random = new Random(1);
  const ratios = biclusters.map((found) => {
    const chance = range(20).map(() => {
      const conditions = random
        .shuffle(range(17))
        .slice(0, found.samples.length)
        .sort((first, second) => first - second);
      return measure(
        random
          .shuffle(rows, found.geneCount)
          .slice(0, found.geneCount)
          .map((row) => conditions.map((column) => row[column])),
      );
    });
    return Object.fromEntries(MEASURES.map((name) => [name, found[name] / mean(chance.map((other) => other[name]))]));
  });
  const { count, genes, msa, msr, geneVariance } = report('SMOB on Cho', {
    count: biclusters.length,
    genes: median(biclusters.map(({ geneCount }) => geneCount)),
    ...Object.fromEntries(MEASURES.map((name) => [name, median(ratios.map((ratio) => ratio[name]))])),
  });
  expect(count).toBe(100);
  expect(genes).toBeGreaterThanOrEqual(8);
  expect(genes).toBeLessThanOrEqual(300);
  expect(Math.max(msa, msr)).toBeLessThanOrEqual(0.8);
  expect(geneVariance).toBeGreaterThanOrEqual(1.2);
});

test('SMOB finds 100 distinct biclusters in the lymphoma matrix', async () => {
  await importOnce('lymphoma', dataPath('external/lymphoma.matrix.gz'), 'log', '--missing', '999');
  expect(await server.get('{ dataset(name: "lymphoma") { rowCount sampleCount } }')).toEqual({
    rowCount: 4026,
    sampleCount: 96,
  });
  expect(new Set((await search('lymphoma')).map(({ msr }) => msr)).size).toBe(100);
});
