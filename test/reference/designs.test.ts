import { scratchFile } from '../support/commands.js';
import {
  dataPath,
  importBladder,
  importFlu,
  importOnce,
  importStudy,
  largest,
  readJson,
  readText,
  relativeError,
  report,
  server,
} from '../support/referenceData.js';

/** Made by the script beside it. */
const limma = readJson('test/fixtures/limma/demo.json');
const PROBES = ['--probes', dataPath('packaged/probes/hgu133a.tsv.gz')];

beforeAll(async () => {
  await importFlu();
  await importStudy('vaccine', 'packaged/flu-vaccine/GSE59654.expression.tsv.gz', 'log');
  await importBladder();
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
  ['counts', { matrix: { dataset: 'counts', normalization: 'CPM' }, attribute: 'class' }],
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
