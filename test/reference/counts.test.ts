// Expected values come from edgeR and limma, through counts.R beside this file.
import { scratchFile } from '../support/commands.js';
import {
  dataPath,
  importCounts,
  largest,
  readTable,
  relativeError,
  report,
  runR,
  server,
} from '../support/referenceData.js';

const STUDIES = {
  airway: { matrix: { dataset: 'airway' }, attribute: 'dex', adjustFor: ['celltype'] },
  luminal: {
    matrix: { dataset: 'mammary', samples: [{ attribute: 'CellType', values: ['luminal'] }] },
    attribute: 'Status',
    levels: ['lactate', 'pregnant'],
  },
  sixGroups: { matrix: { dataset: 'mammary' }, attribute: 'both' },
  kang: { matrix: { dataset: 'kang', samples: [{ attribute: 'celltype', values: ['B cells'] }] }, attribute: 'stim' },
};
const inR = {};

beforeAll(async () => {
  const computing = (async () => {
    for (const name of Object.keys(STUDIES)) {
      const table = scratchFile(`${name}.tsv`, '');
      await runR(['test/reference/counts.R', name, dataPath('external'), table]);
      inR[name] = readTable(table);
    }
  })();
  await importCounts();
  const sheet = readTable(dataPath('external/mammary/samples.tsv'));
  await server.setAttribute(
    'mammary',
    'both',
    Object.fromEntries(sheet.map((row) => [row.SampleName, `${row.CellType} ${row.Status}`])),
  );
  await computing;
});

async function testsOf(groups, normalization?) {
  const input = { groups: { ...groups, matrix: { ...groups.matrix, normalization } } };
  const fields = 'row { labels } statistic log2FoldChange mean pValue { p adjusted }';
  const tests = await server.nodes('differentialExpression', input, 'tests', fields);
  return new Map(tests.map((test) => [test.row.labels[0], test]));
}

test.each([...Object.entries(STUDIES), ['airway', { ...STUDIES.airway, adjustFor: [], subject: 'celltype' }]])(
  'with TMM, genes, fold changes, statistics and p equal those of edgeR and limma: %s',
  async (name, groups) => {
    const tests = await testsOf(groups, 'TMM');
    expect([...tests.keys()].sort()).toEqual(inR[name].map(({ label }) => label).sort());
    const errors = inR[name].flatMap(({ label, statistic, p, q, mean, change }) => {
      const own = tests.get(label);
      const pairs = [
        [own.statistic, statistic],
        [own.pValue.p, p],
        [own.pValue.adjusted, q],
        [own.mean, mean],
      ];
      return (change ? [...pairs, [own.log2FoldChange, change]] : pairs).map(([a, b]) => relativeError(a, Number(b)));
    });
    expect(report(`voom, ${name}`, { genes: tests.size, error: largest(errors) }).error).toBeLessThan(1e-6);
  },
);

test('by default, airway has about as many twofold changes as in voom, and ZBTB16 changes as in edgeR', async () => {
  const ZBTB16 = 'ENSG00000109906';
  const tests = await testsOf(STUDIES.airway);
  const figures = report('airway', {
    twofold: [...tests.values()].filter(
      ({ log2FoldChange, pValue }) => Math.abs(log2FoldChange) >= 1 && pValue.adjusted < 0.05,
    ).length,
    inVoom: inR.airway.filter(({ change, q }) => Math.abs(change) >= 1 && q < 0.05).length,
    zbtb16: tests.get(ZBTB16).log2FoldChange,
    inEdgeR: Number(inR.airway.find(({ label }) => label === ZBTB16).edgerChange),
  });
  expect(relativeError(figures.twofold, figures.inVoom)).toBeLessThan(0.03);
  expect(Math.abs(figures.zbtb16 - figures.inEdgeR)).toBeLessThan(0.3);
});

test('by default, all of edgeR’s top 100 genes are tested at two against two', async () => {
  const tests = await testsOf(STUDIES.luminal);
  expect(inR.luminal.filter(({ label, edgerRank }) => edgerRank <= 100 && tests.has(label))).toHaveLength(100);
});

test('the matched test keeps four in five of airway’s terms', async () => {
  const retained = async (matchGenes) => {
    const input = { source: { groups: STUDIES.airway }, annotations: 'human', settings: { matchGenes } };
    const terms = await server.nodes('enrichment', input, 'terms', 'term { accession }', {
      args: 'filter: { retained: true }',
    });
    return terms.map(({ term }) => term.accession);
  };
  const [matched, unmatched] = [await retained(true), await retained(false)];
  report('airway’s terms', { matched: matched.length, unmatched: unmatched.length });
  expect(unmatched).toEqual(expect.arrayContaining(matched));
  expect(matched.length / unmatched.length).toBeGreaterThanOrEqual(0.8);
});

test('airway’s cell lines are offered as pairs until they are used', async () => {
  const pairings = async (more) =>
    (
      await server.get('query ($groups: GroupsInput!) { design(groups: $groups) { pairings } }', {
        groups: { matrix: { dataset: 'airway' }, attribute: 'dex', ...more },
      })
    ).pairings;
  expect([
    await pairings({}),
    await pairings({ subject: 'celltype' }),
    await pairings({ adjustFor: ['celltype'] }),
  ]).toEqual([['celltype'], [], []]);
});
