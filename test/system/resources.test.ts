import { rowOf } from '../../src/methods/DenseMatrix.js';
import { plantBiclusters } from '../support/plantBiclusters.js';
import { BY_CLASS, GENES, importTable, importWorld, PLANTED, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const { matrix, truth } = plantBiclusters({
  pattern: 'SHIFTING',
  seed: 1,
  rows: 540,
  columns: 2000,
  count: 1,
  height: 40,
  width: 900,
});
const LARGE = { dataset: 'large' };
const labelOf = (row) => GENES[row] ?? `g${row}`;

/** Counts that fill several blocks and batches, are searched in waves, and are many enough to be given to threads. */
async function importLarge(client) {
  await importWorld(client);
  await importTable(client, 'large', {
    kind: 'COUNTS',
    labels: range(matrix.rows).map(labelOf),
    samples: range(matrix.columns).map((column) => ({
      name: `s${column}`,
      class: 'AB'[column % 2],
      planted: truth[0].conditions.includes(column) ? 'in' : 'out',
    })),
    values: range(matrix.rows).map((row) => [...rowOf(matrix, row)].map((value) => Math.round(2 ** (8 + value / 2)))),
  });
}

const single = useServer(importLarge, { ONTOMICS_THREADS: '1' });
const many = useServer(importLarge, { ONTOMICS_THREADS: '3' });
const small = useServer(importWorld, { ONTOMICS_MAX_RUN_GB: '0.1' });

test.each([
  [
    'preclustering',
    { matrix: PLANTED, annotations: 'world', columns: { meansBy: 'class' }, maxClusters: 2 },
    'subclasses { nodes { icc volume scores chance { p } } }',
  ],
  [
    'differentialExpression',
    { groups: { ...BY_CLASS, adjustFor: ['batch'] } },
    'tests(first: 240) { nodes { statistic shapiroWilk { statistic } } }',
  ],
  [
    'geneSelection',
    { groups: BY_CLASS, annotations: 'world', randomSets: 2, training: { evaluation: 'HOLDOUT', tuningTrials: 3 } },
    `tuning { foldAccuracies } subsets { classification { chance { accuracies } geneImportance { nodes { shapByClass } } predictions { nodes { probabilities } } } }`,
  ],
  [
    'differentialExpression',
    { groups: { matrix: LARGE, attribute: 'planted' } },
    'tests(first: 540) { nodes { row { labels } statistic shapiroWilk { statistic } } }',
  ],
  [
    'geneSelection',
    {
      groups: { matrix: LARGE, attribute: 'planted' },
      annotations: 'world',
      enrichment: { termThreshold: 1, matchGenes: false },
      randomSets: 1,
      training: { forest: { trees: 6 } },
    },
    'subsets { geneCount classification { geneImportance { nodes { shapByClass } } predictions { nodes { probabilities } } } }',
  ],
  [
    'classification',
    { groups: { matrix: LARGE, attribute: 'class' }, training: { forest: { trees: 6 } } },
    'geneImportance(first: 100) { nodes { row { labels } shapByClass } } predictions { nodes { probabilities } }',
  ],
])('%s gives the same result on one thread and on three', async (analysis, input, fields) => {
  const [first, second] = await Promise.all([single, many].map((server) => server.result(analysis, input, fields)));
  expect(second).toEqual(first);
});

test('a pattern among thousands of samples is found as planted, on one thread and on three', async () => {
  const fields = 'rows(first: 1000) { nodes { labels } } samples { name } pValue { log10P }';
  const [first, second] = await Promise.all(
    [single, many].map((server) => server.nodes('biclustering', { matrix: LARGE, count: 2 }, 'biclusters', fields)),
  );
  expect(second).toEqual(first);
  expect(first[0].rows.nodes.map(({ labels }) => labels[0]).sort()).toEqual(truth[0].genes.map(labelOf).sort());
  expect(Math.abs(first[0].samples.length - truth[0].conditions.length)).toBeLessThan(20);
});

test('absurd work is refused up front, with the estimate and what to change', async () => {
  const input = { matrix: PLANTED, algorithm: 'SMOB', count: 1000, smob: { populationSize: 2000, generations: 2000 } };
  await expect(many.ask('biclustering', input)).rejects.toThrow(
    /TOO_LARGE: This run would need about [\d.]+ hours.*is 6\. .*smaller `count`/,
  );
  expect(await many.ask('biclustering', input, 'id', 'start: false')).toBeNull();
});

test('so is a run that cannot fit in memory', async () => {
  await expect(small.ask('quality', { matrix: PLANTED })).rejects.toThrow(
    /TOO_LARGE.* GB of memory.*ONTOMICS_MAX_RUN_GB\) is 0\.1\. Use fewer rows/,
  );
});
