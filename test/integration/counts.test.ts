import { Random } from '../../src/methods/Random.js';
import { expectRelative, readCases } from '../methods/statistics/expectations.js';
import { downloadsFrom, runOf } from '../support/downloads.js';
import { poisson } from '../support/simulateCounts.js';
import { importTable, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const { counts, workflows } = readCases('counts/voom.json');
const labelsOf = (values) => values.map((_, gene) => `g${gene + 1}`);
const importCounts = (name, samples, values) =>
  importTable(server, name, { kind: 'COUNTS', labels: labelsOf(values), samples, values });
const SHEET = range(9).map((sample) => ({
  name: `s${sample}`,
  group: 'abc'[Math.floor(sample / 3)],
  batch: (sample % 3) + 1,
}));

const server = useServer(() => importCounts('whole', SHEET, counts));
const { tableOf } = downloadsFrom(server, {});

async function testsOf(groups) {
  const tests = await server.nodes(
    'differentialExpression',
    { groups },
    'tests',
    'row { labels } statistic log2FoldChange pValue { p }',
  );
  return new Map(tests.map((test) => [test.row.labels[0], test]));
}

describe.each(workflows)('with TMM and $name', ({ levels, adjusted, labels, ...expected }) => {
  const groups = { matrix: { dataset: 'whole', normalization: 'TMM' }, attribute: 'group', levels };
  const modelled = { ...groups, adjustFor: adjusted ? ['batch'] : [] };

  test('the tests, and the matrix and libraries that are downloaded, are those of edgeR and limma', async () => {
    const tests = await testsOf(modelled);
    expect([...tests.keys()].sort()).toEqual(labels.toSorted());
    labels.forEach((label, gene) => {
      expectRelative(tests.get(label).statistic, expected.statistic[gene], 1e-8);
      expectRelative(tests.get(label).pValue.p, expected.p[gene], 1e-8);
    });
    const id = await runOf(server, 'differentialExpression', { groups: modelled });
    const [matrix, design] = [await tableOf(id, 'matrix'), await tableOf(id, 'design')];
    expect(Object.values(matrix[0])).toEqual([
      labels[0],
      ...expected.firstRow.map((value) => expect.closeTo(value, 9)),
    ]);
    expect(design.map(({ tmmFactor }) => tmmFactor)).toEqual(expected.factors.map((value) => expect.closeTo(value, 9)));
  });

  test('a rank test takes log2(CPM + 1), and its fold changes voom’s scale', async () => {
    const tests = await testsOf({ ...groups, test: 'KRUSKAL_WALLIS' });
    labels.forEach((label, gene) => {
      expectRelative(tests.get(label).pValue.p, expected.rankP[gene], 1e-8);
      if (levels.length === 2) expect(tests.get(label).log2FoldChange).toBeCloseTo(expected.plainChange[gene], 9);
    });
  });
});

test('a few requested genes keep the fold changes that they have among all', async () => {
  const groups = { matrix: { dataset: 'whole' }, attribute: 'group', levels: ['a', 'b'] };
  const all = await testsOf(groups);
  const genes = [...all.keys()].slice(0, 3);
  const few = await testsOf({ ...groups, matrix: { dataset: 'whole', genes } });
  expect(genes.map((gene) => few.get(gene).log2FoldChange)).toEqual(genes.map((gene) => all.get(gene).log2FoldChange));
});

test('a gene that switches on is tested at two against two, and one with a missing count too', async () => {
  const values = [[0, 0, 400, 500], [50, 60, null, 70], ...counts.map((row) => row.slice(0, 4))];
  await importCounts(
    'switch',
    range(4).map((sample) => ({ name: `s${sample}`, group: 'ab'[sample >> 1] })),
    values,
  );
  const tests = await testsOf({ matrix: { dataset: 'switch', maxMissing: 0.25 }, attribute: 'group' });
  expect(tests.get('g1').log2FoldChange).toBeGreaterThan(8);
  expect(tests.get('g1').pValue.p).toBeLessThan(0.001);
  expect(tests.get('g2').pValue.p).toBeGreaterThan(0.01);
});

describe('cells of eight donors, whose arms differ only in depth', () => {
  const random = new Random(1);
  const cells = range(320).map((cell) => ({
    name: `c${cell}`,
    donor: `d${cell % 8}`,
    between: cell % 8 < 4 ? 'deep' : 'shallow',
    within: cell < 160 ? 'deep' : 'shallow',
    kind: `k${(cell >> 3) % 2}`,
  }));
  const abundances = range(400).map(() => {
    const usual = 2 ** (1.5 * random.normal());
    return range(8).map(() => usual * 2 ** (0.2 * random.normal()));
  });
  const depthOf = ({ between, within }) => (between === 'deep' ? 3 : 1) * (within === 'deep' ? 3 : 1);
  const values = abundances.map((ofDonor) =>
    cells.map((cell, index) => poisson(random, 0.3 * ofDonor[index % 8] * depthOf(cell))),
  );
  beforeAll(() => importCounts('cells', cells, values));

  test.each([
    ['between', {}, 8],
    ['between', { adjustFor: ['kind'] }, 8],
    ['between', { matrix: { dataset: 'cells', normalization: 'CPM' } }, 8],
    ['within', {}, 16],
    ['within', { adjustFor: ['kind'] }, 32],
  ])('have no significant gene %s donors, with %j', async (attribute, more, sums) => {
    const input = { groups: { matrix: { dataset: 'cells' }, attribute, ...more } };
    const { significantCount, accounting } = await server.result(
      'differentialExpression',
      input,
      'significantCount accounting { analysed }',
    );
    expect(accounting.analysed).toBeGreaterThan(150);
    expect(significantCount).toBe(0);
    expect(await tableOf(await runOf(server, 'differentialExpression', input), 'design')).toHaveLength(sums);
  });

  test('give the tests of their sums', async () => {
    const sums = values.map((row) =>
      range(8).map((donor) => row.reduce((sum, count, cell) => sum + (cell % 8 === donor ? count : 0), 0)),
    );
    await importCounts('sums', cells.slice(0, 8), sums);
    expect(await testsOf({ matrix: { dataset: 'cells' }, attribute: 'between' })).toEqual(
      await testsOf({ matrix: { dataset: 'sums' }, attribute: 'between' }),
    );
  });
});

test('commands print a p that is too small for a double from its logarithm', async () => {
  const samples = range(400).map((sample) => ({ name: `s${sample}`, group: 'ab'[sample % 2] }));
  const random = new Random(2);
  const values = range(20).map((gene) =>
    samples.map((_, sample) => (gene === 0 ? 100 * (sample % 2) : 0) + random.normal()),
  );
  await importTable(server, 'far', { labels: labelsOf(values), samples, values });
  const printed = await server.output(
    ...'run differential-expression --dataset far --attribute group --test moderated'.split(' '),
  );
  expect(printed).toMatch(/^g1 .* \d\.\de-\d{4} +<1e-300$/m);
});
