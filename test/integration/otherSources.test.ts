// Results made elsewhere, other species, similar contrasts and scores, on the small world's planted answers.
import { ZipArchive } from '../../src/formats/workbook/ZipArchive.js';
import { Random } from '../../src/methods/Random.js';
import { fileOf } from '../formats/files.js';
import {
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  MOUSE_GENES,
  ORTHOLOGUE_FILES,
  PLANTED,
  plantedValues,
  resultsText,
  SAMPLES,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const contrast = (matrix, levels = ['A', 'B']) => ({ matrix, attribute: 'class', levels });
const tested = (groups) => ({ groups, annotations: 'world' });

/** Other samples, in which the same module rises in class B. */
function repeated(seed) {
  const random = new Random(seed);
  return GENES.map((_, gene) =>
    SAMPLES.map((sample) => 8 + (gene < 20 && sample.class === 'B' ? 3 : 0) + 0.4 * random.normal()),
  );
}

const server = useServer(async (client) => {
  await importWorld(client);
  await importTable(client, 'mice', { labels: MOUSE_GENES, values: repeated(5) });
  await client.import('Orthologues', ORTHOLOGUE_FILES, { name: 'mouse' });
  await client.import('Results', { file: resultsText() }, { name: 'rise' });
  await client.import('Results', { file: resultsText(-1) }, { name: 'cure' });
});

describe('shifts', () => {
  test('the planted module rises, and falls with the groups turned round', async () => {
    for (const [levels, sign] of [
      [['A', 'B'], 1],
      [['B', 'A'], -1],
    ]) {
      const { terms, findings } = await server.result(
        'enrichment',
        { source: { groups: contrast(PLANTED, levels) }, annotations: 'world' },
        `findings terms(filter: { terms: ["${moduleTerm(1)}"] }) { nodes { shift { up significant size leadingGenes { symbol } members { rank } } } }`,
      );
      const [{ shift }] = terms.nodes;
      expect(shift).toMatchObject({ up: sign > 0, significant: true, size: expect.closeTo(3 * sign, 0) });
      expect(shift.leadingGenes.map(({ symbol }) => symbol).sort()).toEqual(moduleGenes(1).sort());
      expect(shift.members[0].rank).toBe(sign > 0 ? 1 : 221);
      expect(findings[0]).toMatch(sign > 0 ? /rise.*module 1/ : /fall.*module 1/);
    }
  });

  test('a trend has them, and three groups have none', async () => {
    const hasShifts = async (groups) =>
      (await server.result('enrichment', { source: { groups }, annotations: 'world' }, 'hasShifts')).hasShifts;
    expect(await hasShifts({ matrix: PLANTED, attribute: 'hours', question: { trend: 1 } })).toBe(true);
    expect(await hasShifts(contrast(PLANTED, null))).toBe(false);
  });
});

describe('questions', () => {
  test.each([
    [{ question: { weights: [{ level: 'B', weight: 1 }] } }, 'must add up to 0'],
    [{ question: { trend: 1 } }, 'A trend needs numbers'],
    [{ minLog2FoldChange: 1 }, 'one fold change for each gene'],
    [{ question: { interactionWith: { attribute: 'class' } } }, 'another attribute'],
  ])('%j is refused', (question, message) =>
    expect(
      server.ask('differentialExpression', { groups: { ...contrast(PLANTED, null), ...question } }),
    ).rejects.toThrow(message),
  );

  test('a forest refuses a trend', () =>
    expect(
      server.ask('classification', { groups: { matrix: PLANTED, attribute: 'hours', question: { trend: 1 } } }),
    ).rejects.toThrow('classes'));

  test('a contrast within each level gives independent studies', async () => {
    const result = await server.result(
      'comparison',
      { contrasts: [contrast(PLANTED)], withinEach: 'batch', annotations: 'world' },
      `contrasts { name } independentStudyCount terms(filter: { shifted: true, up: true }, orderBy: SHIFT) { nodes { term { accession } shift { restsOnStudy } } }`,
    );
    expect(result.contrasts.map(({ name }) => name)).toEqual(
      [1, 2, 3].map((batch) => expect.stringContaining(String(batch))),
    );
    expect(result.independentStudyCount).toBe(3);
    expect(result.terms.nodes).toContainEqual({ term: { accession: moduleTerm(1) }, shift: { restsOnStudy: null } });
  });
});

describe('scores', () => {
  const matrix = { ...PLANTED, scores: { annotations: 'world', aspect: 'BIOLOGICAL_PROCESS' } };

  test('a term’s score is the centred mean rank of its genes', async () => {
    const values = plantedValues();
    const rankIn = (sample, value) =>
      values.reduce((rank, row) => rank + (row[sample] < value) + (row[sample] === value) / 2, 0.5);
    const expected = SAMPLES.map(
      (_, sample) =>
        (values.slice(0, 20).reduce((total, row) => total + rankIn(sample, row[sample]), 0) / 20 - 120.5) / 240,
    );
    const { scores } = await server.get(
      `{ term(accession: "${moduleTerm(1)}", ontology: "go") { scores(dataset: "planted", annotations: "world") { values } } }`,
    );
    expect(scores.values).toEqual(expected.map((score) => expect.closeTo(score, 10)));
  });

  test('terms are tested, and are a forest’s features', async () => {
    const { tests } = await server.result(
      'differentialExpression',
      { groups: contrast(matrix) },
      'tests(filter: { up: true, maxAdjusted: 0.001 }) { nodes { row { term { accession } } } }',
    );
    expect(tests.nodes).toContainEqual({ row: { term: { accession: moduleTerm(1) } } });
    expect(
      (await server.result('classification', { groups: contrast(matrix, null) }, 'accuracy')).accuracy,
    ).toBeGreaterThan(0.9);
  });

  test.each([
    ['enrichment', { source: { groups: contrast(matrix) }, annotations: 'world' }],
    ['geneSelection', tested(contrast(matrix))],
    ['preclustering', { matrix, annotations: 'world' }],
  ])('%s refuses them', (analysis, input) =>
    expect(server.ask(analysis, input)).rejects.toThrow(/BAD_USER_INPUT.*scores/),
  );
});

describe('orthologues', () => {
  const MICE = { dataset: 'mice', orthologues: 'mouse' };

  test('mouse symbols do not pass for human ones, and the error names the table', () =>
    expect(server.result('differentialExpression', tested(contrast({ dataset: 'mice' })), 'id')).rejects.toThrow(
      '"mouse"',
    ));

  test('one-to-one pairs are carried, and the others accounted for', async () => {
    const { accounting } = await server.result(
      'differentialExpression',
      tested(contrast(MICE)),
      'accounting { analysed exclusions { reason count } }',
    );
    expect(accounting.analysed).toBe(238);
    expect(accounting.exclusions).toEqual([
      { reason: 'NO_ORTHOLOGUE', count: 1 },
      { reason: 'SEVERAL_ORTHOLOGUES', count: 1 },
    ]);
  });

  test('a forest of people classifies mice, and one of mice people', async () => {
    const predict = async (matrix, target) =>
      server.result(
        'prediction',
        {
          forest: { trainedOn: tested(contrast(matrix)) },
          ...target,
          samples: [{ attribute: 'class', values: ['A', 'B'] }],
          attribute: 'class',
        },
        'performance { balancedAccuracy }',
      );
    for (const pair of [
      [PLANTED, MICE],
      [MICE, PLANTED],
    ])
      expect((await predict(...pair)).performance.balancedAccuracy).toBeGreaterThan(0.9);
  });

  test('a bicluster of mice holds in people, and the reverse', async () => {
    for (const [origin, matrix] of [
      [MICE, PLANTED],
      [PLANTED, MICE],
    ]) {
      const input = { matrix: origin, annotations: 'world', count: 3 };
      await server.result('biclustering', input, 'id');
      const { replicatedCount } = await server.result(
        'replication',
        { from: (await server.ask('biclustering', input)).id, matrix },
        'replicatedCount',
      );
      expect(replicatedCount).toBeGreaterThan(0);
    }
  });
});

describe('imported results', () => {
  test('are enriched, with only the competitive test of a shift', async () => {
    const { terms } = await server.result(
      'enrichment',
      { source: { results: 'rise' }, annotations: 'world' },
      `terms(filter: { terms: ["${moduleTerm(1)}"] }) { nodes { retained shift { up significant selfContained { p } } } }`,
    );
    expect(terms.nodes).toEqual([{ retained: true, shift: { up: true, significant: null, selfContained: null } }]);
  });

  test('show on a gene’s page', async () => {
    const { importedScores } = await server.get(
      '{ gene(identifier: "GENE1", annotations: "world") { importedScores { results { name } effect } } }',
    );
    expect(importedScores).toEqual([
      { results: { name: 'cure' }, effect: expect.closeTo(-3, 0) },
      { results: { name: 'rise' }, effect: expect.closeTo(3, 0) },
    ]);
  });

  test('are found as similar or opposite, and compared from there', async () => {
    const fields = '{ name effectCorrelation agreeingTerms(first: 1) { term { accession } up } comparisonInput }';
    const { similar, opposite } = await server.result(
      'differentialExpression',
      tested(contrast(PLANTED)),
      `similar(first: 1) ${fields} opposite: similar(opposite: true, first: 2) ${fields}`,
    );
    expect(similar[0]).toMatchObject({
      name: 'rise',
      agreeingTerms: [{ term: { accession: moduleTerm(1) }, up: true }],
    });
    expect(opposite.find(({ name }) => name === 'cure').effectCorrelation).toBeLessThan(-0.9);
    expect(
      await server.result('comparison', similar[0].comparisonInput, 'replicatedGeneCount pairs { effectCorrelation }'),
    ).toEqual({
      replicatedGeneCount: 20,
      pairs: [{ effectCorrelation: expect.closeTo(similar[0].effectCorrelation, 4) }],
    });
  });

  test('take their runs with them when deleted', async () => {
    const { id } = await server.ask('enrichment', { source: { results: 'rise' }, annotations: 'world' });
    await server.get('mutation { deleteResults(name: "rise") { summary } }');
    expect(await server.get(`{ run(id: "${id}") { id } }`)).toBeNull();
  });
});

test('an enrichment’s workbook includes its gene tests', async () => {
  const input = { source: { groups: contrast(PLANTED) }, annotations: 'world' };
  await server.result('enrichment', input, 'id');
  const response = await server.fetch(`/exports/${(await server.ask('enrichment', input)).id}/workbook.xlsx`);
  const archive = await ZipArchive.open(fileOf(Buffer.from(await response.arrayBuffer())));
  const sheets = [];
  await archive.parse('xl/workbook.xml', { open: (tag, { name }) => tag === 'sheet' && sheets.push(name) });
  expect(sheets).toEqual(['terms', 'genes', 'aspects', 'ignored', 'tests', 'about']);
});
