import { BY_CLASS, importWorld, PLANTED } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const single = useServer(importWorld, { ONTOMICS_THREADS: '1' });
const many = useServer(importWorld, { ONTOMICS_THREADS: '3' });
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
])('%s gives the same result on one thread and on three', async (analysis, input, fields) => {
  const [first, second] = await Promise.all([single, many].map((server) => server.result(analysis, input, fields)));
  expect(second).toEqual(first);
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
