import { readFileSync } from 'node:fs';
import { jest } from '@jest/globals';
import { graphql } from 'graphql';
import { joinSchemaParts } from '../../scripts/schemaParts.js';
import { METHOD_VERSIONS } from '../../src/analyses/analyses.js';
import { Context } from '../../src/resolving/Context.js';
import { schema } from '../../src/api/schema.js';
import { Store } from '../../src/store/Store.js';
import { BY_CLASS, gaf, importWorld, moduleTerm, OBO, PARENT_TERM, PLANTED } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { rawRequest } from '../support/transports.js';

const server = useServer(importWorld);
const INPUTS = {
  preclustering: { matrix: PLANTED, annotations: 'world', columns: { meansBy: 'hours' }, chanceRounds: 0 },
  biclustering: { matrix: PLANTED, annotations: 'world', count: 8, algorithm: 'SMOB', smob: { generations: 10 } },
  differentialExpression: { groups: { ...BY_CLASS, levels: ['A', 'B'] }, annotations: 'world' },
  enrichment: { source: { groups: BY_CLASS }, annotations: 'world' },
  geneSelection: { groups: BY_CLASS, annotations: 'world', randomSets: 0 },
  quality: { matrix: PLANTED },
};

test('schema.graphql is the API; `npm run write-schema` renews it', () => {
  expect(readFileSync('schema.graphql', 'utf8')).toBe(joinSchemaParts());
});

test('every type, field, argument and value is described', () => {
  const parts = Object.values(schema.getTypeMap())
    .filter((type) => !type.name.startsWith('__'))
    .flatMap((type) => {
      const members = [...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])];
      return [type, ...members, ...members.flatMap((member) => member.args ?? [])].map((part) => ({ type, part }));
    });
  expect(parts.filter(({ part }) => !part.description).map(({ type, part }) => `${type.name}.${part.name}`)).toEqual(
    [],
  );
});

describe('lists', () => {
  const orders = (name) => [
    null,
    ...schema
      .getType(name)
      .getValues()
      .map((value) => value.name),
  ];
  test.each([
    ['differentialExpression', 'tests', 'GeneTestOrder', 100],
    ['enrichment', 'terms', 'TermTestOrder', 15],
    ['preclustering', 'classes', 'GeneClassOrder', 5],
    ['preclustering', 'subclasses', 'GeneClassOrder', 5],
    ['biclustering', 'biclusters', 'BiclusterOrder', 3],
  ])('%s.%s pages to the same list in every order', async (analysis, list, orderType, first) => {
    for (const orderBy of orders(orderType)) {
      const read = (direction, size) =>
        server.nodes(analysis, INPUTS[analysis], list, 'id', {
          args: `orderBy: ${orderBy}, direction: ${direction}`,
          first: size,
        });
      const whole = await read('ASC', 1000);
      expect(whole.length).toBeGreaterThan(first);
      expect(await read('ASC', first)).toEqual(whole);
      expect(await read('DESC', first)).toEqual(whole.toReversed());
    }
  });

  test('sort and filter by what they say', async () => {
    const tests = (args) =>
      server.nodes(
        'differentialExpression',
        INPUTS.differentialExpression,
        'tests',
        'log2FoldChange pValue { adjusted } row { labels }',
        { args },
      );
    const all = await tests('');
    expect(await tests('orderBy: LOG2_FOLD_CHANGE')).toEqual(
      all.toSorted((first, second) => first.log2FoldChange - second.log2FoldChange),
    );
    expect(await tests('filter: { maxAdjusted: 0.05, up: true, minAbsoluteLog2FoldChange: 3 }')).toEqual(
      all.filter(({ pValue, log2FoldChange }) => pValue.adjusted < 0.05 && log2FoldChange >= 3),
    );
    expect(await tests('filter: { search: "ene23" }')).toEqual(
      all.filter(({ row }) => row.labels[0].startsWith('GENE23')),
    );
    expect(await tests('filter: { search: "%" }')).toEqual([]);
    const { terms } = await server.result(
      'enrichment',
      INPUTS.enrichment,
      'terms(first: 1, filter: { aspect: MOLECULAR_FUNCTION, retained: true }) { totalCount }',
    );
    expect(terms.totalCount).toBe(2);
  });

  test.each([
    ['first: 1001', '`first` must be from 0 to 1000'],
    ['after: "nonsense"', '`after` must be an `endCursor`'],
  ])('refuse %s', async (args, message) => {
    await expect(server.get(`{ dataset(name: "planted") { samples(${args}) { nodes { name } } } }`)).rejects.toThrow(
      `BAD_USER_INPUT: ${message}`,
    );
  });
});

describe('the number of SQL statements does not grow with the page size', () => {
  const TERM =
    'term { name parents { term { name children { relation } } } genes(annotations: "world", first: $size) { totalCount nodes { symbol } } }';
  const ROWS = `rows(first: $size) { totalCount nodes { gene { symbol annotations { term { name } } } } }`;
  const SAMPLE = 'name attribute(name: "class")';
  const QUERIES = {
    preclustering: `classes(first: $size) { nodes { ${TERM} leftOver { totalCount } subclasses { geneClass { icc } ${ROWS} } } }`,
    biclustering: `biclusters(first: $size) { nodes { ${ROWS} samples { ${SAMPLE} } band { lower } terms(first: $size) { totalCount } } }`,
    differentialExpression: `tests(first: $size) { nodes { row { gene { annotations { ${TERM} } } } } }`,
    enrichment: `terms(first: $size) { totalCount nodes { ${TERM} represents { id } run { id } genes(first: $size) { nodes { gene { symbol } } } } }`,
    geneSelection: `subsets { ${ROWS} classification {
      geneImportance(first: $size) { nodes { row { gene { symbol } } } } explanation(sample: "S1") { terms(first: $size) { term { name } } }
      predictions(first: $size) { nodes { sample { ${SAMPLE} } } } } }`,
    quality: `samples(first: $size) { nodes { sample { ${SAMPLE} } } }`,
  };

  async function countStatements(source, size) {
    const store = new Store(server.databaseUrl);
    const statements = jest.spyOn(store.pool, 'query');
    const contextValue = new Context({ store, methodVersions: METHOD_VERSIONS }, new AbortController().signal);
    const { errors } = await graphql({
      schema,
      source: `query ($size: Int!) { ${source} }`,
      variableValues: { size },
      contextValue,
    });
    await store.close();
    expect(errors).toBeUndefined();
    return statements.mock.calls.length;
  }

  test.each(Object.keys(QUERIES))('for a %s', async (analysis) => {
    await server.result(analysis, INPUTS[analysis], 'id');
    const { id, __typename } = await server.ask(analysis, INPUTS[analysis], 'id __typename');
    const source = `run(id: "${id}") { ... on ${__typename} { result { ${QUERIES[analysis]} } } }`;
    expect(await countStatements(source, 1000)).toBe(await countStatements(source, 2));
  });

  test('for the list of runs', async () => {
    const source =
      'runs(first: $size) { nodes { dataset { study { name } attributes { name } profiles(labels: ["GENE1"]) { label } } provenance { seed } } }';
    expect(await countStatements(source, 1000)).toBe(await countStatements(source, 2));
  });
});

describe('browsing', () => {
  test('walks the ontology, from an alternative id', async () => {
    const fields = `accession parents { term { accession } } children { relation term { accession } }
      all: genes(annotations: "world") { totalCount } direct: genes(annotations: "world", propagate: false) { totalCount }
      regulated: genes(annotations: "world", includeRegulates: true) { totalCount }`;
    expect(await server.get(`{ term(accession: "go:1000199", ontology: "go") { ${fields} } }`)).toEqual({
      accession: PARENT_TERM,
      parents: [{ term: { accession: 'GO:0008150' } }],
      children: ['IS_A', 'PART_OF', 'REGULATES'].map((relation, module) => ({
        relation,
        term: { accession: moduleTerm(module + 1) },
      })),
      all: { totalCount: 40 },
      direct: { totalCount: 0 },
      regulated: { totalCount: 60 },
    });
  });

  test('finds genes and terms, the closest first', async () => {
    const genes = await server.get(
      '{ genes(annotations: "world", search: "old2", first: 2) { totalCount nodes { symbol } } }',
    );
    expect(genes).toEqual({ totalCount: 52, nodes: [{ symbol: 'GENE2' }, { symbol: 'GENE20' }] });
    const terms = await server.get(
      '{ terms(ontology: "go", search: "MODULE 1", aspect: CELLULAR_COMPONENT) { nodes { name } } }',
    );
    expect(terms.nodes.map(({ name }) => name)).toEqual([1, 10, 11, 12].map((module) => `module ${module} component`));
  });
});

test('a gene and a term lead back to their results, from another release too', async () => {
  for (const [analysis, input] of Object.entries(INPUTS)) await server.result(analysis, input, 'id');
  await server.import('Ontology', { file: OBO }, { name: 'later' });
  await server.import(
    'Annotations',
    { file: gaf([{ id: 'T1', symbol: 'RENAMED', term: PARENT_TERM }]) },
    { name: 'later', ontology: 'later' },
  );
  const { data } = await server.send(`{
    gene(identifier: "RENAMED", annotations: "later") { tests { nodes { row { labels } run { analysis } } } geneSets { nodes { __typename } } }
    term(accession: "${moduleTerm(1)}", ontology: "later") { tests(retained: true) { nodes { run { analysis } } } classes { nodes { geneCount } } }
  }`);
  const test = { row: { labels: ['GENE1'] }, run: { analysis: 'DIFFERENTIAL_EXPRESSION' } };
  expect(data.gene.tests.nodes).toEqual([test, test]);
  expect(data.gene.geneSets.nodes).toEqual(
    expect.arrayContaining([{ __typename: 'Subclass' }, { __typename: 'GeneSubset' }]),
  );
  expect(data.term.tests.nodes).toContainEqual({ run: { analysis: 'ENRICHMENT' } });
  expect(data.term.classes.nodes).toEqual([{ geneCount: 20 }]);
});

describe('bad requests', () => {
  const json = { 'content-type': 'application/json', body: '{"query": "{ datasets { name } }"}' };

  test.each([
    ['broken JSON', '/graphql', { ...json, body: '{' }, [400, 'BAD_USER_INPUT']],
    ['no query', '/graphql', { 'content-type': 'application/graphql', body: 'x' }, [400, 'BAD_REQUEST']],
    ['an unknown field', '/graphql', { ...json, body: '{"query": "{ nothing }"}' }, [400, 'GRAPHQL_VALIDATION_FAILED']],
    [
      'a NUL character',
      '/graphql',
      { ...json, body: '{"query": "{ dataset(name: \\"\\\\u0000\\") { id } }"}' },
      [200, 'BAD_USER_INPUT'],
    ],
    [
      'a subscription without a socket',
      '/graphql',
      { ...json, body: '{"query": "subscription { runChanged(id: 1) { id } }"}' },
      [400, 'BAD_USER_INPUT'],
    ],
    [
      'null for a required argument',
      '/graphql',
      {
        ...json,
        body: '{"query": "query ($n: Int = 1) { runs(first: $n) { totalCount } }", "variables": {"n": null}}',
      },
      [200, 'BAD_USER_INPUT'],
    ],
    [
      'variables that are a text',
      '/graphql',
      { ...json, body: '{"query": "query ($n: Int) { runs(first: $n) { totalCount } }", "variables": "n"}' },
      [400, 'BAD_REQUEST'],
    ],
    ['an upload past the limit', '/uploads', { 'content-length': 2 ** 35 }, [413, 'TOO_LARGE']],
  ])('%s gets a stable code', async (_, path, options, answer) => {
    const { status, code } = await rawRequest(server, path, options);
    expect([status, code]).toEqual(answer);
  });
});
