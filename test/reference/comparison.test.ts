import { Random } from '../../src/methods/Random.js';
import { dataPath, importLeukaemias, readTable, report, server } from '../support/referenceData.js';

const LEUKAEMIA = { matrix: { dataset: 'leukaemia' }, attribute: 'lineage' };
const GOLUB = { matrix: { dataset: 'golub' }, attribute: 'T.B.cell' };
const compared = (...contrasts) => ({ contrasts, annotations: 'human' });
const COUNTS = 'replicatedTermCount replicatedGeneCount pairs { effectCorrelation sharedSampleCount }';

beforeAll(importLeukaemias);

test('T against B lineage replicates from Chiaretti’s array to Golub’s', async () => {
  const lists = `terms(first: 10) { nodes { term { name } replicated } }
    genes(first: 1000, filter: { replicated: true }) { nodes { gene { symbol } up } }`;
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
  // A marker of thymocytes, and a part of the B-cell receptor.
  expect(Object.fromEntries(genes.nodes.map(({ gene, up }) => [gene.symbol, up]))).toMatchObject({
    CD1B: true,
    CD79B: false,
  });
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
    Object.fromEntries(samples.map(({ Samples }, index) => [`S${Samples}`, labels[index]])),
  );
  const result = report(
    attribute,
    await server.result('comparison', compared(LEUKAEMIA, { ...GOLUB, attribute }), COUNTS),
  );
  expect(result).toMatchObject({ replicatedTermCount: 0, replicatedGeneCount: 0 });
  expect(Math.abs(result.pairs[0].effectCorrelation)).toBeLessThan(0.25);
});

test('from GO of 2013 to GO of 2022, the genes gained and lost account for every count', async () => {
  const human = (file) => dataPath(`packaged/human/${file}`);
  await server.output('import', 'ontology', dataPath('packaged/formats/go.2013-07-13.obo.gz'), '--name', 'go-2013');
  await server.output(
    'import',
    'annotations',
    human('gene2go.gz'),
    '--genes',
    human('gene_info.gz'),
    '--name',
    'human-2013',
    '--ontology',
    'go-2013',
  );
  const fields = `term { accession } successor { accession } reasons gainedCount lostCount gainedSelectedCount lostSelectedCount
    before { annotatedCount selectedCount } after { annotatedCount selectedCount }`;
  const input = { source: { groups: LEUKAEMIA }, before: 'human-2013', after: 'human' };
  const changes = await server.nodes('releaseComparison', input, 'terms', fields);
  const inBoth = changes.filter(({ before, after }) => before && after);
  expect(inBoth.length).toBeGreaterThan(5000);
  expect(inBoth.map(({ after }) => after)).toEqual(
    inBoth.map(({ before, gainedCount, lostCount, gainedSelectedCount, lostSelectedCount }) => ({
      annotatedCount: before.annotatedCount + gainedCount - lostCount,
      selectedCount: before.selectedCount + gainedSelectedCount - lostSelectedCount,
    })),
  );
  // The 2022 file lists GO:0016023 as an alt_id of GO:0031410, and GO:0044424 as obsolete.
  const of = (accession) => changes.find(({ term }) => term.accession === accession);
  expect([of('GO:0016023'), of('GO:0044424')]).toMatchObject([
    { reasons: ['MERGED', 'GENES_GAINED'], successor: { accession: 'GO:0031410' } },
    { reasons: ['OBSOLETED'], successor: null },
  ]);
});
