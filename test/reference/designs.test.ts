import { rowOf } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';
import { scratchFile } from '../support/commands.js';
import {
  dataPath,
  importOnce,
  importStudy,
  largest,
  mean,
  readJson,
  readTable,
  readText,
  relativeError,
  report,
  server,
} from '../support/referenceData.js';
import { simulateCounts } from '../support/simulateCounts.js';
import { importTable, range } from '../support/smallWorld.js';

/** Made by the script beside it. */
const limma = readJson('test/fixtures/limma/demo.json');
const PROBES = ['--probes', dataPath('packaged/probes/hgu133a.tsv.gz')];

beforeAll(async () => {
  await importStudy('flu', 'packaged/flu/expression.tsv.gz', 'log');
  await importStudy('vaccine', 'packaged/flu-vaccine/GSE59654.expression.tsv.gz', 'log');
  await importStudy('bladder', 'packaged/bladder/expression.tsv.gz', 'log', ...PROBES);
  await importStudy('kidney', 'packaged/kidney/expression.tsv.gz', 'linear', ...PROBES);
  const counts = readText(dataPath('packaged/kidney/expression.tsv.gz')).replace(
    /(?<=\t)[\d.]+(e[-+]\d+)?(?=[\t\n])/g,
    (value) => Math.floor(value / 100),
  );
  await importOnce(
    'counts',
    scratchFile('counts.tsv', counts),
    'counts',
    '--samples',
    dataPath('packaged/kidney/samples.tsv'),
  );
});

test.each([
  ['batch', { matrix: { dataset: 'bladder' }, attribute: 'cancer', adjustFor: ['batch'] }],
  ['paired', { matrix: { dataset: 'vaccine' }, attribute: 'bloodDrawDay' }],
  ['averaged', { matrix: { dataset: 'flu' }, attribute: 'Condition', adjustFor: ['Age'] }],
  ['counts', { matrix: { dataset: 'counts' }, attribute: 'class' }],
])('the default test agrees with limma: %s', async (name, groups) => {
  const expected = limma[name];
  const tests = await server.nodes(
    'differentialExpression',
    { groups },
    'tests',
    'row { labels } statistic pValue { p adjusted }',
  );
  expect([tests.length, tests.filter(({ pValue }) => pValue.adjusted < 0.05).length]).toEqual([
    expected.tested,
    expected.significant,
  ]);
  const errors = expected.labels.flatMap((label, index) => {
    const { statistic, pValue } = tests.find(({ row }) => row.labels[0] === label);
    return [relativeError(statistic, expected.statistic[index]), relativeError(pValue.p, expected.p[index])];
  });
  expect(report(`limma, ${name}`, largest(errors))).toBeLessThan(1e-6);
});

test('TMM factors agree with edgeR', async () => {
  const samples = await server.nodes('quality', { matrix: { dataset: 'counts' } }, 'samples', 'tmmFactor');
  expect(
    report('TMM', largest(limma.counts.factors.map((factor, sample) => Math.abs(samples[sample].tmmFactor - factor)))),
  ).toBeLessThan(1e-8);
});

test('five tumours against five normals give limma’s genes, and enrichment follows', async () => {
  const { samples: sampleNames, significant } = limma.fiveAgainstFive;
  const groups = { matrix: { dataset: 'kidney', sampleNames }, attribute: 'class' };
  const tests = await server.nodes(
    'differentialExpression',
    { groups, annotations: 'human' },
    'tests',
    'row { gene { accession } }',
    { args: 'filter: { maxAdjusted: 0.05 }' },
  );
  expect(tests.map(({ row }) => row.gene.accession).sort()).toEqual(significant);
  const { selectedCount, terms } = await server.result(
    'enrichment',
    { source: { groups }, annotations: 'human' },
    'selectedCount terms(filter: { retained: true }) { totalCount }',
  );
  report('kidney, 5 against 5', { selectedCount, retained: terms.totalCount });
  expect(selectedCount).toBe(significant.length);
  expect(terms.totalCount).toBeGreaterThan(0);
});

test('bladder reports its batches, and a design that they confound is refused', async () => {
  const groups = { matrix: { dataset: 'bladder' }, attribute: 'cancer' };
  const { design } = await server.result(
    'differentialExpression',
    { groups },
    'design { associations { attribute strength confounded pValue { p } } }',
  );
  expect(report('bladder', design.associations)).toContainEqual(
    expect.objectContaining({ attribute: 'batch', confounded: false }),
  );
  const confounded = {
    ...groups,
    matrix: { dataset: 'bladder', samples: [{ attribute: 'batch', values: ['1', '3'] }] },
    adjustFor: ['batch'],
  };
  await expect(server.ask('differentialExpression', { groups: confounded })).rejects.toThrow(
    '"cancer" is completely confounded with "batch"',
  );
});

test('flu with its condition shuffled between subjects gives no gene, and chance accuracy', async () => {
  const sheet = readTable(dataPath('packaged/flu/samples.tsv'));
  const conditionOf = new Map(sheet.map(({ Subject, Condition }) => [Subject, Condition]));
  const tries = await Promise.all(
    range(10).map(async (seed) => {
      const [subjects, shuffled] = [[...conditionOf.keys()], new Random(seed).shuffle([...conditionOf.values()])];
      const attribute = `shuffled${seed}`;
      await server.setAttribute(
        'flu',
        attribute,
        Object.fromEntries(sheet.map(({ sample, Subject }) => [sample, shuffled[subjects.indexOf(Subject)]])),
      );
      const subject = 'attribute(name: "Subject")';
      return server.result(
        'geneSelection',
        { groups: { matrix: { dataset: 'flu' }, attribute }, annotations: 'human' },
        `enrichment { selectedCount } subsets { classification { accuracy } }
         evaluation { splits { trainingSamples { ${subject} } testSamples { ${subject} } } }`,
      );
    }),
  );
  for (const { trainingSamples, testSamples } of tries.flatMap(({ evaluation }) => evaluation.splits)) {
    const tested = new Set(testSamples.map(({ attribute }) => attribute));
    expect(trainingSamples.filter(({ attribute }) => tested.has(attribute))).toEqual([]);
  }
  const { empty, accuracy } = report('flu, shuffled', {
    empty: tries.filter(({ enrichment }) => enrichment.selectedCount === 0).length,
    accuracy: mean(tries.map(({ subsets }) => subsets.at(-1).classification.accuracy)),
  });
  expect(empty).toBeGreaterThanOrEqual(9);
  expect(Math.abs(accuracy - 0.5)).toBeLessThan(0.12);
});

async function falseDiscoveryRate(perGroup) {
  const rates = [];
  for (const seed of range(10, 1)) {
    const { counts, groupOf, batchOf, log2FoldChanges } = simulateCounts({ geneCount: 5000, perGroup, seed });
    const dataset = `simulated ${perGroup} ${seed}`;
    await importTable(server, dataset, {
      kind: 'COUNTS',
      labels: range(counts.rows).map((gene) => `g${gene}`),
      samples: groupOf.map((group, sample) => ({ name: `s${sample}`, group, batch: batchOf[sample] })),
      values: range(counts.rows).map((gene) => [...rowOf(counts, gene)]),
    });
    const input = { groups: { matrix: { dataset }, attribute: 'group', adjustFor: ['batch'] } };
    const found = await server.nodes('differentialExpression', input, 'tests', 'row { labels }', {
      args: 'filter: { maxAdjusted: 0.05 }',
    });
    expect(found.length).toBeGreaterThan(250);
    rates.push(found.filter(({ row }) => log2FoldChanges[row.labels[0].slice(1)] === 0).length / found.length);
  }
  return report(`FDR at ${perGroup} a group`, mean(rates));
}

test.each([3, 5])('simulated counts at %i a group average a false discovery rate under 0.08', async (perGroup) => {
  expect(await falseDiscoveryRate(perGroup)).toBeLessThan(0.08);
});

// A known miss, which limma with edgeR's factors shares: see docs/validation.md.
test.failing('simulated counts at 20 a group average a false discovery rate under 0.08', async () => {
  expect(await falseDiscoveryRate(20)).toBeLessThan(0.08);
});
