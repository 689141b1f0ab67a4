import { GENES, importTable, importWorld, range, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const SIX = range(6).map((sample) => ({ name: `s${sample}`, class: sample < 3 ? 'a' : 'b' }));
const ACCOUNTING =
  'accounting { rowsRead analysed negativeValues notes exclusions { reason rows { nodes { label } } } }';
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function analyse(dataset, matrix = {}, annotations = 'world') {
  const groups = { matrix: { dataset, ...matrix }, attribute: 'class', test: 'KRUSKAL_WALLIS' };
  const { tests, accounting } = await server.result(
    'differentialExpression',
    { groups, annotations },
    `${ACCOUNTING} tests(orderBy: SYMBOL) { nodes { mean row { labels gene { symbol } } } }`,
  );
  const excluded = accounting.exclusions.map(({ reason, rows }) => [reason, rows.nodes.map(({ label }) => label)]);
  return {
    ...accounting,
    tests: tests.nodes,
    labels: tests.nodes.map(({ row }) => row.labels),
    excluded: Object.fromEntries(excluded),
  };
}

const importRows = (name, rows, options = {}) =>
  importTable(server, name, {
    samples: SIX,
    labels: rows.map(([label]) => label),
    values: rows.map((row) => row.slice(1)),
    ...options,
  });

describe('log values', () => {
  beforeAll(() =>
    importRows('steps', [
      ['GENE1', 1, 2, 3, 4, 5, 6],
      ['old1', 2, 3, 4, 5, 6, 7],
      ['T2', 6, 5, 4, 3, 2, 1],
      ['GENE2', 1, 2, 3, 4, 5, 6],
      ['nothing', 1, 2, 3, 4, 5, 6],
      ['GENE3;GENE4', 1, 2, 3, 4, 5, 6],
      ['GENE5', 0.1, 0.1, 0.1, 0.1, 0.1, 0.1],
      ['GENE6', 1, null, null, 4, 5, 6],
      ['GENE7', 10, null, 30, 40, 50, 60],
      ['GENE8', null, null, null, 4, 5, 6],
    ]),
  );

  test('keep the highest row of a gene, and every row is accounted for', async () => {
    expect(await analyse('steps')).toMatchObject({
      rowsRead: 10,
      analysed: 3,
      labels: [['old1'], ['GENE2'], ['GENE7']],
      excluded: {
        UNMAPPED: ['nothing'],
        AMBIGUOUS: ['GENE3;GENE4'],
        MERGED: ['GENE1', 'T2'],
        TOO_MANY_MISSING: ['GENE6', 'GENE8'],
        CONSTANT: ['GENE5'],
      },
    });
  });

  test('stay rows without annotations', async () => {
    expect((await analyse('steps', {}, null)).labels.flat()).toEqual([
      'GENE1',
      'GENE2',
      'GENE3;GENE4',
      'GENE7',
      'nothing',
      'old1',
      'T2',
    ]);
  });

  test('list a gene that cannot be tested, and fail nothing', async () => {
    expect((await analyse('steps', { maxMissing: 1 })).excluded.UNTESTABLE).toEqual(['GENE8']);
  });

  test('are narrowed by any name of a gene, then by variance', async () => {
    const { labels, notes } = await analyse('steps', { genes: ['t1', 'OLD7', 'GENE99'] });
    expect(labels).toEqual([['old1'], ['GENE7']]);
    expect(notes).toEqual(['The dataset lacks 1 requested gene: "GENE99".']);
    expect((await analyse('steps', { topVariable: 1 })).labels).toEqual([['GENE7']]);
    await expect(analyse('steps', { genes: ['GENE99'] })).rejects.toThrow('None of the requested genes ("GENE99")');
  });
});

test('counts of one gene are summed, against the library of all rows', async () => {
  await importRows(
    'counts',
    [
      ['T1', 1, 2, 3, 4, 5, 6],
      ['GENE1', 10, 10, 10, 10, 10, 10],
      ['GENE2', 0, 0, 0, 0, 7, 9],
      ['unknown', 989, 1988, 987, 1986, 978, 1975],
    ],
    { kind: 'COUNTS' },
  );
  const { tests, excluded } = await analyse('counts', { normalization: 'CPM' });
  const cpm = [11 / 1000, 12 / 2000, 13 / 1000, 14 / 2000, 15 / 1000, 16 / 2000].map((share) => share * 1e6);
  expect(tests).toEqual([
    {
      mean: expect.closeTo(mean(cpm.map((value) => Math.log2(value + 1))), 12),
      row: { labels: ['GENE1', 'T1'], gene: { symbol: 'GENE1' } },
    },
  ]);
  expect(excluded.LOW_COUNT).toEqual(['GENE2']);
});

test('linear values are logged, negatives raised to 0, through a probe map', async () => {
  const probes = tsv([
    ['probe', 'symbol'],
    ['1_at', 'GENE1'],
    ['2_at', 'GENE2 /// GENE3'],
    ['GENE4', '---'],
  ]);
  const rows = ['1_at', '2_at', 'GENE4'].map((label) => [label, -5, 0, 1, 3, 7, 15]);
  await importRows('linear', rows, { kind: 'LINEAR', probes });
  expect(await analyse('linear')).toMatchObject({
    negativeValues: 1,
    tests: [{ mean: mean([0, 0, 1, 2, 3, 4]), row: { labels: ['1_at'], gene: { symbol: 'GENE1' } } }],
    excluded: { AMBIGUOUS: ['2_at'], UNMAPPED: ['GENE4'] },
  });
});

test('rows that are not the annotations’ genes are refused with examples and the likely cause', async () => {
  await importTable(server, 'probes', { labels: GENES.map((_, row) => `${200000 + row}_s_at`) });
  await expect(analyse('probes')).rejects.toThrow(
    /UNMAPPED_GENES: Only 0 of 240 rows of "probes".*"200000_s_at".*with a probe map/,
  );
});
