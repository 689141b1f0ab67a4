import { Random } from '../../src/methods/Random.js';
import { dataPath, importStudy, readTable, report, server } from '../support/referenceData.js';

const LEUKAEMIA = { matrix: { dataset: 'leukaemia' }, attribute: 'lineage' };
const GOLUB = { matrix: { dataset: 'golub' }, attribute: 'T.B.cell' };
const compared = (...contrasts) => ({ contrasts, annotations: 'human' });
const COUNTS = 'replicatedTermCount replicatedGeneCount pairs { effectCorrelation sharedSampleCount }';

beforeAll(async () => {
  await importStudy(
    'leukaemia',
    'packaged/leukaemia/expression.tsv.gz',
    'log',
    '--probes',
    dataPath('packaged/probes/hgu95av2.tsv.gz'),
  );
  await importStudy(
    'golub',
    'external/golub/expression.tsv.gz',
    'linear',
    '--probes',
    dataPath('external/golub/hu6800.tsv.gz'),
  );
});

test('T against B lineage replicates from Chiaretti’s array to Golub’s', async () => {
  const lists = `terms(first: 10) { nodes { term { name } replicated } }
    genes(first: 20, filter: { replicated: true, up: true }) { nodes { gene { symbol } } }`;
  const { terms, genes, ...counts } = await server.result(
    'comparison',
    compared(LEUKAEMIA, GOLUB),
    `${COUNTS} ${lists}`,
  );
  const { leading } = report('T against B', { ...counts, leading: terms.nodes.map(({ term }) => term.name) });
  expect(counts.pairs[0].effectCorrelation).toBeGreaterThan(0.35);
  expect(counts.pairs[0].sharedSampleCount).toBe(0);
  // Genes of both lineages are selected, so what they share leads.
  expect(leading.filter((name) => !/immune|antigen|MHC|cell activation/.test(name))).toEqual([]);
  expect(terms.nodes.every(({ replicated }) => replicated)).toBe(true);
  expect(genes.nodes.map(({ gene }) => gene.symbol)).toEqual(expect.arrayContaining(['CD3D', 'LCK']));
});

test('among the genes that are higher in T cells, T-cell terms lead', async () => {
  const input = { ...compared(LEUKAEMIA, GOLUB), enrichment: { regulation: 'UP' } };
  const { terms } = await server.result('comparison', input, 'terms(first: 4) { nodes { term { name } } }');
  expect(terms.nodes.filter(({ term }) => !term.name.includes('T cell'))).toEqual([]);
});

test.each([1, 2, 3])('nothing replicates with Golub’s labels shuffled, seed %i', async (seed) => {
  const samples = readTable(dataPath('external/golub/samples.tsv')).filter((sample) => sample['ALL.AML'] === 'ALL');
  const labels = new Random(seed).shuffle(samples.map((sample) => sample['T.B.cell']));
  const attribute = `shuffled ${seed}`;
  await server.setAttribute(
    'golub',
    attribute,
    Object.fromEntries(samples.map(({ Samples }, index) => [Samples, labels[index]])),
  );
  const result = report(
    attribute,
    await server.result('comparison', compared(LEUKAEMIA, { ...GOLUB, attribute }), COUNTS),
  );
  expect(result).toMatchObject({ replicatedTermCount: 0, replicatedGeneCount: 0 });
  expect(Math.abs(result.pairs[0].effectCorrelation)).toBeLessThan(0.25);
});
