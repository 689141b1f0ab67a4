import { storeEveryAnalysis } from '../support/everyAnalysis.js';
import { BY_CLASS, importTable, importWorld, moduleTerm, PLANTED } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
beforeAll(() => storeEveryAnalysis(server));

const resultOf = async (analysis, type, fields) =>
  (
    await server.get(
      `{ runs(filter: { analysis: [${analysis}] }) { nodes { ... on ${type}Run { result { ${fields} } } } } }`,
    )
  ).nodes[0].result;
const ofGene = (symbol, fields) => server.get(`{ gene(identifier: "${symbol}", annotations: "world") { ${fields} } }`);
const ofTerm = (accession, fields) => server.get(`{ term(accession: "${accession}", ontology: "go") { ${fields} } }`);
const idsOf = ({ nodes }) => nodes.map(({ id }) => id).sort();

describe('a gene and a term lead to', () => {
  const SET = 'id rows(first: 300) { nodes { gene { symbol } } }';
  const holds = (set, symbol) => set.rows.nodes.some(({ gene }) => gene.symbol === symbol);

  test('the replications and matches of their sets, and no others', async () => {
    const { sets } = await resultOf('REPLICATION', 'Replication', `sets { nodes { id geneSet { ${SET} } } }`);
    const { matches } = await resultOf(
      'MATCHING',
      'Matching',
      `matches { nodes { id first { ${SET} } second { ${SET} } } }`,
    );
    const lists = 'replications { nodes { id } } matches { nodes { id } }';
    const expectLists = (found, isOwn) => {
      expect(idsOf(found.replications)).toEqual(idsOf({ nodes: sets.nodes.filter(({ geneSet }) => isOwn(geneSet)) }));
      expect(idsOf(found.matches)).toEqual(
        idsOf({ nodes: matches.nodes.filter(({ first, second }) => isOwn(first) || isOwn(second)) }),
      );
      return found.replications.nodes.length > 0 && found.matches.nodes.length > 0;
    };
    const filled = { genes: [], terms: [] };
    for (const module of [1, 2, 4, 9]) {
      const symbol = `GENE${20 * module}`;
      filled.genes.push(expectLists(await ofGene(symbol, lists), (set) => holds(set, symbol)));
      const term = await ofTerm(moduleTerm(module), `${lists} subclasses { nodes { id } } biclusters { nodes { id } }`);
      filled.terms.push(
        expectLists(term, ({ id }) => [...idsOf(term.subclasses), ...idsOf(term.biclusters)].includes(id)),
      );
    }
    expect(filled).toEqual({
      genes: expect.arrayContaining([true, false]),
      terms: expect.arrayContaining([true, false]),
    });
  });

  test('the predictions whose forest relies on them', async () => {
    const { id, classification } = await resultOf(
      'PREDICTION',
      'Prediction',
      'id classification { geneImportance(first: 300) { nodes { row { gene { symbol } } } } }',
    );
    const used = classification.geneImportance.nodes.map(({ row }) => row.gene.symbol);
    const list = 'predictions { nodes { id run { analysis } } }';
    const found = { predictions: { nodes: [{ id, run: { analysis: 'PREDICTION' } }] } };
    expect(await ofGene(used[0], list)).toEqual(found);
    expect(await ofTerm(moduleTerm(1), list)).toEqual(found);
    expect(await ofTerm('GO:9000002', list)).toEqual({ predictions: { nodes: [] } });
  });

  test('their changes between releases, also on the command line', async () => {
    // The later annotations move genes 21 to 30 from the second module to the first.
    const list = 'releaseChanges { nodes { term { accession } gainedCount } }';
    const { releaseChanges } = await ofGene('GENE25', list);
    expect(releaseChanges.nodes.map(({ term }) => term.accession)).toEqual(
      expect.arrayContaining([moduleTerm(1), moduleTerm(2)]),
    );
    expect(releaseChanges.nodes.map(({ term }) => term.accession)).not.toContain(moduleTerm(5));
    expect((await ofTerm(moduleTerm(1), list)).releaseChanges.nodes).toEqual([
      { term: { accession: moduleTerm(1) }, gainedCount: 10 },
    ]);
    expect(await server.output('term', moduleTerm(1))).toMatch(/Predictions:[^]*Comparisons of releases:/);
  });
});

describe('a run', () => {
  const enrich = (settings) =>
    server.ask('enrichment', { source: { groups: BY_CLASS }, annotations: 'world', settings }, 'id title', 'wait: 60');

  test('of each kind has a title that says what it read', async () => {
    const { nodes } = await server.get('{ runs { nodes { analysis title } } }');
    expect(Object.fromEntries(nodes.map(({ analysis, title }) => [analysis, title]))).toMatchObject({
      QUALITY: 'planted',
      PRECLUSTERING: 'planted over hours (annotations world, chance rounds 0)',
      DIFFERENTIAL_EXPRESSION: 'planted: B against A (annotations world)',
      RELEASE_COMPARISON: 'planted: B against A, from world to later',
      COMPARISON: 'planted and second: B against A (annotations world)',
      REPLICATION: expect.stringMatching(/^Sets from planted in second \(from run_\d+, random sets 99\)$/),
      PREDICTION: expect.stringMatching(/^second by a forest of planted/),
    });
  });

  test('is told from its like by its settings', async () => {
    expect((await enrich({})).title).toBe('planted: groups by class (annotations world)');
    expect((await enrich({ minTermSize: 7, includeRegulates: true })).title).toBe(
      'planted: groups by class (annotations world, min term size 7, include regulates)',
    );
  });

  test('says that it asks for an interaction, or of scores', async () => {
    const titleOf = async (groups) =>
      (await server.ask('differentialExpression', { groups }, 'title', 'wait: 60')).title;
    expect(
      await titleOf({ ...BY_CLASS, question: { interactionWith: { attribute: 'hours', levels: ['0', '5'] } } }),
    ).toBe('planted: groups by class (depending on hours 0 or 5)');
    expect(await titleOf({ ...BY_CLASS, matrix: { dataset: 'planted', scores: { annotations: 'world' } } })).toBe(
      'planted: groups by class (scores of sets, annotations world)',
    );
  });

  test('that compares is told apart by the settings of single contrasts', async () => {
    const groups = { ...BY_CLASS, levels: ['A', 'B'], test: 'MODERATED' };
    const contrasts = [groups, { ...groups, matrix: { dataset: 'second' }, adjustFor: ['batch'] }];
    expect((await server.ask('comparison', { contrasts, annotations: 'world' }, 'title', 'wait: 60')).title).toBe(
      'planted and second: B against A (test moderated, adjust for batch in contrast 2, annotations world)',
    );
  });

  test('is renamed, annotated and starred, and its files take its name', async () => {
    const { id, title } = await enrich({});
    await server.output('edit', 'run', id, '--title', 'Figure "2"', '--note', 'Final', '--star');
    const starred = () => server.get('{ runs(filter: { starred: true }) { nodes { id title note } } }');
    expect((await starred()).nodes).toEqual([{ id, title: 'Figure "2"', note: 'Final' }]);
    expect((await server.fetch(`/exports/${id}/terms.tsv`)).headers.get('content-disposition')).toContain(
      `=Figure-2-enrichment-${id}-terms.tsv`,
    );
    await server.output('edit', 'run', id, '--title', '');
    expect((await starred()).nodes).toEqual([{ id, title, note: 'Final' }]);
    await server.output('edit', 'run', id, '--no-star');
    expect((await starred()).nodes).toEqual([]);
  });

  test('is listed by its dataset, and named before that is deleted', async () => {
    await importTable(server, 'spare');
    const { id } = await server.ask('quality', { matrix: { dataset: 'spare' } });
    await server.output('edit', 'dataset', 'spare', '--name', 'extra');
    expect(await server.get('{ dataset(name: "extra") { runs { nodes { id title } } } }')).toEqual({
      runs: { nodes: [{ id, title: 'extra' }] },
    });
    expect((await server.command('delete', 'dataset', 'extra')).stdout).toMatch(new RegExp(`${id} +quality +extra`));
  });
});

test('`node` finds things of every kind by their ids', async () => {
  const THING = '{ __typename id }';
  const { data } = await server.send(`{
    studies ${THING} ontologies ${THING} annotationSets ${THING} importedResults ${THING} orthologues ${THING}
    collections ${THING} runs { nodes ${THING} } imports(first: 1) { nodes ${THING} }
    dataset(name: "planted") { __typename id samples(first: 2) { nodes ${THING} } }
    gene(identifier: "GENE1", annotations: "world") { __typename id geneSets { nodes ${THING} } }
    term(accession: "${moduleTerm(1)}", ontology: "go") ${THING} }`);
  const things = [...JSON.stringify(data).matchAll(/"__typename":"(\w+)","id":"(\w+)"/g)];
  expect(new Set(things.map(([, type]) => type)).size).toBeGreaterThan(22);
  for (const [, __typename, id] of things)
    expect(await server.get(`{ node(id: "${id}") ${THING} }`)).toEqual({ __typename, id });
  for (const id of ['dataset_999', 'dataset_1_1', 'sample_1', 'token_1', ''])
    expect(await server.get(`{ node(id: "${id}") { id } }`)).toBeNull();
});

test('`skip` jumps to a page, from which the cursor goes on', async () => {
  const page = async (args) =>
    (
      await server.get(
        `{ dataset(name: "planted") { rows(first: 2, ${args}) { nodes { label } pageInfo { endCursor } } } }`,
      )
    ).rows;
  const { nodes, pageInfo } = await page('skip: 100');
  expect(nodes).toEqual([{ label: 'GENE101' }, { label: 'GENE102' }]);
  expect((await page(`after: "${pageInfo.endCursor}"`)).nodes[0]).toEqual({ label: 'GENE103' });
  await expect(page('skip: -1')).rejects.toThrow('BAD_USER_INPUT');
});

test('tests and comparisons are filtered by a list of genes', async () => {
  const filter = 'filter: { genes: ["gene1", "T2", "GENE30", "none"] }';
  const { tests } = await resultOf(
    'DIFFERENTIAL_EXPRESSION',
    'DifferentialExpression',
    `tests(${filter}) { nodes { row { labels } } }`,
  );
  const { genes } = await resultOf('COMPARISON', 'Comparison', `genes(${filter}) { nodes { gene { symbol } } }`);
  expect(tests.nodes.flatMap(({ row }) => row.labels).sort()).toEqual(['GENE1', 'GENE2', 'GENE30']);
  expect(genes.nodes.map(({ gene }) => gene.symbol).sort()).toEqual(['GENE1', 'GENE2', 'GENE30']);
});

test('`profiles` names the labels that it lacks, unless they are to be skipped', async () => {
  const ask = (args) =>
    server.get(`{ dataset(name: "planted") { profiles(labels: ["GENE1", "gene2"] ${args}) { label } } }`);
  await expect(ask('')).rejects.toThrow('NOT_FOUND: No row of "planted" is labelled "gene2".');
  expect(await ask('skipUnknown: true')).toEqual({ profiles: [{ label: 'GENE1' }] });
});

test('a run knows the token that first asked for it', async () => {
  const admin = await server.withNewToken('Ada', 'ADMIN');
  const input = { matrix: { ...PLANTED, topVariable: 50 } };
  expect(await admin.ask('quality', input, 'startedBy')).toEqual({ startedBy: 'Ada' });
  expect(await (await admin.withNewToken('Ben', 'ANALYST')).ask('quality', input, 'startedBy')).toEqual({
    startedBy: 'Ada',
  });
});
