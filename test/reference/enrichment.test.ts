import {
  importChiaretti,
  importStudy,
  largest,
  readJson,
  readTable,
  referencePath,
  relativeError,
  report,
  server,
} from '../support/referenceData.js';

const STUDIES = [
  { dataset: 'tcga6', attribute: 'class', maxSelectedFraction: 0.25 },
  { dataset: 'leukaemia', attribute: 'lineage', maxSelectedFraction: 1 },
];
const ASPECTS = { BP: 'BIOLOGICAL_PROCESS', MF: 'MOLECULAR_FUNCTION', CC: 'CELLULAR_COMPONENT' };

beforeAll(async () => {
  await importStudy('tcga6', 'external/tcga6/counts.tsv.gz', 'counts');
  await importChiaretti();
  await importStudy('flu', 'packaged/flu/expression.tsv.gz', 'log');
});

describe.each(STUDIES)('$dataset', ({ dataset, attribute, maxSelectedFraction }) => {
  const groups = { matrix: { dataset, normalization: 'CPM' }, attribute };
  const input = {
    source: { groups },
    annotations: 'human',
    settings: { maxSelectedFraction, includeRegulates: true, matchGenes: false },
  };
  const readExpected = () => readTable(referencePath(`enrichment-${dataset}.tsv.gz`));

  test('H and q agree with R', async () => {
    const expected = readTable(referencePath(`kruskal-${dataset}.tsv.gz`));
    const tests = await server.nodes(
      'differentialExpression',
      { groups, annotations: 'human' },
      'tests',
      'row { gene { accession } } statistic pValue { log10P adjusted }',
    );
    const byGene = new Map(tests.map((test) => [test.row.gene.accession, test]));
    expect([...byGene.keys()].sort()).toEqual(expected.map(({ gene }) => gene).sort());
    const errors = report(`${dataset}, ${tests.length} genes`, {
      h: largest(expected.map(({ gene, h }) => Math.abs(byGene.get(gene).statistic - h))),
      log10P: largest(expected.map(({ gene, log10P }) => Math.abs(byGene.get(gene).pValue.log10P - log10P))),
      q: largest(expected.map(({ gene, q }) => relativeError(byGene.get(gene).pValue.adjusted, q))),
    });
    expect(largest(Object.values(errors))).toBeLessThan(1e-8);
  });

  test.each([
    ['ELIM', 'elimFisher'],
    ['WEIGHT01', 'weight01Fisher'],
  ])('%s agrees with topGO', async (algorithm, column) => {
    const tests = await server.nodes(
      'enrichment',
      { ...input, settings: { ...input.settings, algorithm } },
      'terms',
      'term { accession } fisher { p }',
    );
    const byTerm = new Map(tests.map(({ term, fisher }) => [term.accession, fisher.p]));
    const errors = readExpected().map((row) => relativeError(byTerm.get(row.term), row[column]));
    expect(report(`${dataset}, ${algorithm}`, largest(errors))).toBeLessThan(1e-6);
  });

  test('terms, counts and p-values agree with topGO', async () => {
    const expected = readExpected();
    const tests = await server.nodes(
      'enrichment',
      input,
      'terms',
      'term { accession aspect } annotatedCount selectedCount fisher { p } ks { p }',
    );
    const byTerm = new Map(tests.map((test) => [test.term.accession, test]));
    expect(
      tests
        .map(({ term, annotatedCount, selectedCount }) =>
          [term.accession, term.aspect, annotatedCount, selectedCount].join(),
        )
        .sort(),
    ).toEqual(
      expected
        .map(({ term, aspect, annotated, significant }) => [term, ASPECTS[aspect], annotated, significant].join())
        .sort(),
    );
    // topGO breaks ties by row order, which matters on leukaemia, and R's p is imprecise below 1e-10.
    const comparable = expected.filter(({ ks }) => dataset === 'tcga6' && ks > 1e-10);
    const errors = report(`${dataset}, ${tests.length} terms`, {
      fisher: largest(expected.map(({ term, fisher }) => relativeError(byTerm.get(term).fisher.p, fisher))),
      ...(comparable.length > 0 && {
        ks: largest(comparable.map(({ term, ks }) => relativeError(byTerm.get(term).ks.p, ks))),
      }),
    });
    expect(largest(Object.values(errors))).toBeLessThan(1e-6);
  });
});

test('the normality tests agree with SciPy', async () => {
  const { rows } = readJson(referencePath('normality-flu.json'));
  const groups = { matrix: { dataset: 'flu', genes: rows.map(({ row }) => row) }, attribute: 'Condition' };
  const fields = 'row { labels } shapiroWilk { statistic pValue { p } } dagostinoPearson { statistic pValue { p } }';
  const tests = await server.nodes('differentialExpression', { groups }, 'tests', fields);
  const errors = rows.flatMap(({ row, shapiroW, shapiroP, k2, k2P }) => {
    const { shapiroWilk: w, dagostinoPearson: k } = tests.find((test) => test.row.labels[0] === row);
    return [
      relativeError(w.statistic, shapiroW),
      relativeError(w.pValue.p, shapiroP),
      relativeError(k.statistic, k2),
      relativeError(k.pValue.p, k2P),
    ];
  });
  expect(report('normality, worst relative error', largest(errors))).toBeLessThan(1e-6);
});

test('the exact Kolmogorov–Smirnov tail agrees with R', async () => {
  const genesOf = async (accession, first) =>
    (
      await server.get(
        `{ term(accession: "${accession}", ontology: "go-2022") { genes(annotations: "human", first: ${first}) { nodes { accession } } } }`,
      )
    ).genes.nodes;
  // 20 genes of glycolysis and 220 olfactory receptors, which share no gene.
  const genes = [...(await genesOf('GO:0006096', 20)), ...(await genesOf('GO:0050911', 220))];
  const scores = genes.map(({ accession }, index) => ({
    gene: accession,
    p: (((index + 1) * 77) % 241) / 241 / (index < 8 ? 20 : 1),
  }));
  const [{ ks }] = await server.nodes('enrichment', { source: { scores }, annotations: 'human' }, 'terms', 'ks { p }', {
    args: 'filter: { terms: ["GO:0006096"] }',
  });
  // p <- ((1:240 * 77) %% 241) / 241; p[1:8] <- p[1:8] / 20; ks.test(p[1:20], p[-(1:20)], alternative = "greater", exact = TRUE)
  expect(relativeError(ks.p, 0.001710016533782666)).toBeLessThan(1e-9);
});
