import { Random } from '../../src/methods/Random.js';
import { GENES, importTable, importWorld, moduleGenes, moduleTerm, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

/** Six controls and six cases, in which each of `shifts`' modules changes by that much. */
function simulateStudy(seed, shifts, { names = ['control', 'case'], genes = GENES } = {}) {
  const random = new Random(seed);
  const samples = range(12).map((sample) => ({ name: `S${sample + 1}`, group: names[Math.floor(sample / 6)] }));
  const shiftOf = (gene) => shifts[Math.floor(GENES.indexOf(gene) / 20) + 1] ?? 0;
  const values = genes.map((gene) =>
    samples.map((_, sample) => Number((8 + (sample < 6 ? 0 : shiftOf(gene)) + 0.4 * random.normal()).toFixed(4))),
  );
  return { labels: genes, samples, values };
}

const contrast = (dataset, levels = ['control', 'case'], matrix = {}) => ({
  matrix: { dataset, ...matrix },
  attribute: 'group',
  levels,
});
const compared = (...contrasts) => ({
  contrasts: contrasts.map((own) => (typeof own === 'string' ? contrast(own) : own)),
  annotations: 'world',
});

const FIRST = simulateStudy(1, { 5: 3, 6: 3, 7: 3 });
const server = useServer(async (client) => {
  await importWorld(client);
  await importTable(client, 'first', FIRST);
  // Module 5 replicates, 6 goes the other way, 7 does nothing, and 12 is not on the array.
  const second = simulateStudy(2, { 5: 2, 6: -3 }, { genes: GENES.slice(0, 220) });
  await importTable(client, 'second', { ...second, labels: second.labels.map((gene) => gene.replace('GENE', 'OLD')) });
});

describe('two studies', () => {
  const input = compared('first', 'second');

  test('a gene replicates only if both find it, in one direction', async () => {
    const genes = await server.nodes(
      'comparison',
      input,
      'genes',
      'gene { symbol } replicated up combined { adjusted }',
    );
    const replicated = genes.filter((gene) => gene.replicated);
    expect(replicated.map(({ gene }) => gene.symbol).sort()).toEqual(moduleGenes(5).sort());
    expect(replicated.every(({ up }) => up)).toBe(true);
    const oneStudy = genes.filter(({ gene }) => moduleGenes(7).includes(gene.symbol));
    expect(oneStudy.every(({ combined }) => combined.adjusted < 0.05)).toBe(true);
  });

  test('the table keeps "not tested" apart from "not significant"', async () => {
    const fields =
      'term { accession } replicated combined { log10P } oddsRatio { lower } studies { outcome test { expectedCount } }';
    const terms = await server.nodes('comparison', input, 'terms', fields, { first: 7 });
    const line = (module) => terms.find(({ term }) => term.accession === moduleTerm(module));
    expect(
      [5, 7, 9, 12].map((module) => [line(module).replicated, ...line(module).studies.map(({ outcome }) => outcome)]),
    ).toEqual([
      [true, 'SIGNIFICANT', 'SIGNIFICANT'],
      [false, 'SIGNIFICANT', 'NOT_SIGNIFICANT'],
      [false, 'NOT_SIGNIFICANT', 'NOT_SIGNIFICANT'],
      [false, 'NOT_SIGNIFICANT', 'NOT_TESTED'],
    ]);
    expect(line(12)).toMatchObject({ combined: null, oddsRatio: null, studies: [{}, { test: null }] });
    expect(line(5).oddsRatio.lower).toBeGreaterThan(10);
  });
});
