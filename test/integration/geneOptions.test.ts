// Which rows, terms and sets an analysis takes, on the small world's planted answers.
import {
  gaf,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  PARENT_TERM,
  PLANTED,
  resultsText,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const contrast = (matrix) => ({ matrix, attribute: 'class', levels: ['A', 'B'] });
const gmt = (modules) => modules.map((module) => [`set${module}`, '-', ...moduleGenes(module)].join('\t')).join('\n');

const server = useServer(async (client) => {
  await importWorld(client);
  // Modules 1 and 7 have swapped their genes.
  const termOf = (gene) => moduleTerm({ 0: 7, 6: 1 }[Math.floor(gene / 20)] ?? Math.floor(gene / 20) + 1);
  const file = gaf(GENES.map((symbol, gene) => ({ id: `T${gene + 1}`, symbol, term: termOf(gene) })));
  await client.import('Annotations', { file }, { name: 'later', ontology: 'go' });
  await importTable(client, 'strangers', { labels: GENES.map((gene, row) => (row < 3 ? `unknown${row}` : gene)) });
  await client.import('Collection', { file: gmt([1, 5, 6]) }, { name: 'sets' });
  await client.import('Results', { file: resultsText() }, { name: 'rise' });
});

test('rows without a gene are tested only if they are kept', async () => {
  const testedRows = async (keepUnmapped) => {
    const input = { groups: contrast({ dataset: 'strangers' }), annotations: 'world', keepUnmapped };
    return server.nodes('differentialExpression', input, 'tests', 'row { labels gene { symbol } } pValue { adjusted }');
  };
  expect(await testedRows(false)).toHaveLength(237);
  const unmapped = (await testedRows(true)).filter(({ row }) => !row.gene);
  expect(unmapped.map(({ row }) => row.labels[0]).sort()).toEqual(['unknown0', 'unknown1', 'unknown2']);
  // They are of the planted module.
  for (const { pValue } of unmapped) expect(pValue.adjusted).toBeLessThan(0.001);
});

test('terms above the greatest size are not tested', async () => {
  const testedTerms = async (maxTermSize) => {
    const input = { annotations: 'world', source: { groups: contrast(PLANTED) }, settings: { maxTermSize } };
    return (await server.nodes('enrichment', input, 'terms', 'term { accession }')).map(({ term }) => term.accession);
  };
  // The parent holds two modules of 20 genes.
  expect(await testedTerms(40)).toContain(PARENT_TERM);
  const small = await testedTerms(39);
  expect([small.length, small.includes(PARENT_TERM), small.includes(moduleTerm(1))]).toEqual([36, false, true]);
});

test('a collection’s sets are scored, and the planted one differs', async () => {
  const input = { groups: contrast({ ...PLANTED, scores: { annotations: 'world', collection: 'sets' } }) };
  const tests = await server.nodes('differentialExpression', input, 'tests', 'row { labels } log2FoldChange');
  expect(tests).toHaveLength(3);
  expect(tests[0].row.labels[0]).toContain('set1');
  expect(tests[0].log2FoldChange).toBeGreaterThan(0);
});

test.each([
  ['imported results', { results: 'rise' }],
  [
    'a question',
    {
      groups: {
        matrix: PLANTED,
        attribute: 'class',
        question: {
          weights: [
            { level: 'B', weight: 1 },
            { level: 'A', weight: -0.5 },
            { level: 'C', weight: -0.5 },
          ],
        },
      },
    },
  ],
])('two annotation sets are compared on %s', async (_, source) => {
  const input = { before: 'world', after: 'later', source };
  const changes = await server.nodes('releaseComparison', input, 'terms', 'term { accession } outcome');
  const outcomeOf = (module) => changes.find(({ term }) => term.accession === moduleTerm(module))?.outcome;
  expect([outcomeOf(1), outcomeOf(7)]).toEqual(['LOST', 'GAINED']);
});
