import { Random } from '../../src/methods/Random.js';
import {
  dataPath,
  importStudy,
  mean,
  readJson,
  readTable,
  referencePath,
  report,
  server,
} from '../support/referenceData.js';
import { range } from '../support/smallWorld.js';

beforeAll(async () => {
  await importStudy('myoblast', 'packaged/myoblast/fpkm.tsv.gz', 'linear');
  await importStudy('tcga6', 'external/tcga6/counts.tsv.gz', 'counts');
});

const select = async (attribute, seed, enrichment = {}) => {
  const input = {
    groups: { matrix: { dataset: 'tcga6' }, attribute },
    annotations: 'human',
    training: { seed },
    randomSets: 0,
    enrichment,
  };
  const fields =
    'findings panel { geneCount accuracy } subsets { kind geneCount classification { accuracy weightedF1 } }';
  return server.result('geneSelection', input, fields);
};

test('forests on the myoblast splits are as accurate as scikit-learn’s', async () => {
  const { splits, meanAccuracy } = readJson(referencePath('forest-myoblast.json'));
  const groups = { matrix: { dataset: 'myoblast' }, attribute: 'Hours' };
  const results = await Promise.all(
    splits.flatMap(({ testSamples }) =>
      range(4).map((seed) =>
        server.result('classification', { groups, annotations: 'human', training: { testSamples, seed } }, 'accuracy'),
      ),
    ),
  );
  const { accuracy } = report('myoblast', { accuracy: mean(results.map((result) => result.accuracy)), meanAccuracy });
  expect(Math.abs(accuracy - meanAccuracy)).toBeLessThanOrEqual(0.02);
});

test('gene selection tells six tumour types apart with the union', async () => {
  const unions = (await Promise.all(range(5, 1).map((seed) => select('class', seed)))).map(({ subsets }) =>
    subsets.find(({ kind }) => kind === 'UNION'),
  );
  const { accuracy, weightedF1 } = report('tcga6, union', {
    genes: mean(unions.map(({ geneCount }) => geneCount)),
    accuracy: mean(unions.map(({ classification }) => classification.accuracy)),
    weightedF1: mean(unions.map(({ classification }) => classification.weightedF1)),
  });
  expect(Math.min(accuracy, weightedF1)).toBeGreaterThanOrEqual(0.97);
});

test.each(range(5, 1))('a panel of at most 30 genes tells six tumour types apart, with seed %i', async (seed) => {
  const { geneCount, accuracy } = report('tcga6, panel', (await select('class', seed)).panel);
  expect(geneCount).toBeLessThanOrEqual(30);
  expect(accuracy).toBeGreaterThanOrEqual(0.95);
});

test('gene selection on shuffled labels selects nothing or stays at chance', async () => {
  const sheet = readTable(dataPath('external/tcga6/samples.tsv'));
  const labels = new Random(1).shuffle(sheet.map((row) => row.class));
  await server.setAttribute(
    'tcga6',
    'shuffled',
    Object.fromEntries(sheet.map(({ sample }, index) => [sample, labels[index]])),
  );
  const majority = Math.max(...labels.map((label) => labels.filter((other) => other === label).length)) / labels.length;
  const { subsets } = report('tcga6, shuffled', {
    majority,
    subsets: (await select('shuffled', 1)).subsets.filter(({ geneCount }) => geneCount > 0),
  });
  // Three standard errors of a share among 109 test samples.
  const chance = majority + 3 * Math.sqrt((majority * (1 - majority)) / 109);
  for (const { classification } of subsets) expect(classification.accuracy).toBeLessThan(chance);

  // Thresholds that let noise through give a union to choose a panel from.
  const lax = { geneThreshold: 1, maxSelectedFraction: 0.05, termCorrection: 'NONE' };
  const { panel, findings } = await select('shuffled', 1, lax);
  expect(report('tcga6, shuffled, panel', panel).accuracy).toBeLessThan(chance);
  expect(findings.at(-1)).toContain('not clearly better than guessing');
});
