import { readdirSync, readFileSync } from 'node:fs';
import { getIntrospectionQuery, Kind, parse, validate } from 'graphql';
import { parseWithinLimits } from '../../src/api/limits/parseWithinLimits.js';
import { schema } from '../../src/api/schema.js';
import { endless, gaf, importTable, importWorld, moduleTerm, plantedValues, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket } from '../support/transports.js';

const repeated = (count, write) => range(count).map(write).join(' ');
const onGene = (fields) => `gene(identifier: "GENE1", annotations: "world") { ${fields} }`;
const onTerm = (fields, accession = moduleTerm(1)) => `term(accession: "${accession}", ontology: "go") { ${fields} }`;
const nested = (count, wrap, inner) => range(count).reduce((text) => wrap(text), inner);
const genesOfTerms = (size) => (inner) =>
  `genes(annotations: "world", first: ${size}) { nodes { annotations { term { ${inner} } } } }`;

describe('the default limits pass', () => {
  const filesIn = (folder, ending) =>
    readdirSync(folder, { recursive: true })
      .filter((path) => path.endsWith(ending))
      .map((path) => readFileSync(`${folder}/${path}`, 'utf8'));

  /** Every operation, with each page size that is a variable at its largest. */
  function expectToPass(query) {
    const operations = parse(query).definitions.filter(({ kind }) => kind === Kind.OPERATION_DEFINITION);
    expect(operations).not.toEqual([]);
    for (const { name, variableDefinitions } of operations) {
      const variables = Object.fromEntries(variableDefinitions.map(({ variable }) => [variable.name.value, 1000]));
      expect(() => parseWithinLimits(schema, { query, variables, operationName: name?.value })).not.toThrow();
    }
  }

  test("the manual's and GraphiQL's examples", () => {
    const manual = [readFileSync('README.md', 'utf8'), ...filesIn('docs', '.md')].join();
    for (const [, query] of manual.matchAll(/```graphql\n(.*?)```/gs)) expectToPass(query);
    filesIn('src/web/graphiql', '.graphql').forEach(expectToPass);
  });

  test("the dashboard's operations", () => {
    expectToPass(readFileSync('src/web/dashboard/generated/operations.gql', 'utf8'));
  });

  const ROWS = 'rows(first: 1000) { totalCount nodes { labels gene { id accession symbol } } pageInfo { endCursor } }';
  const MATRIX = 'matrix: { dataset: "d" }';
  const biclusters = `biclustering(input: { ${MATRIX} }) { result { biclusters(first: 1000) { nodes { samples { name } ${ROWS} } } } }`;
  const scores = repeated(20_000, (gene) => `{ gene: "G${gene}", p: 0.5, adjusted: 0.5, effect: 1 }`);
  test.each([
    ['introspection', getIntrospectionQuery({ specifiedByUrl: true, inputValueDeprecation: true, oneOf: true })],
    [
      'all rows of all subclasses',
      `{ preclustering(input: { ${MATRIX}, annotations: "a" }) { result { classes(first: 1000) { nodes { subclasses { ${ROWS} } } } } } }`,
    ],
    ['1,000 biclusters of 1,000 rows, for 20 runs', `{ ${repeated(20, (run) => `run${run}: ${biclusters}`)} }`],
    [
      '1,000 aliased look-ups',
      `{ ${repeated(1000, (gene) => `gene${gene}: ${onGene('id ...Details')}`)} }
       fragment Details on Gene { id symbol annotations { term { name } } tests(first: 1000) { nodes { pValue { p } } } }`,
    ],
    ['ten generations of a term', `{ ${onTerm(nested(10, (inner) => `parents { term { name ${inner} } }`, ''))} }`],
    [
      '20,000 scores in the text',
      `{ enrichment(input: { source: { scores: [${scores}] }, annotations: "a" }) { id } }`,
    ],
  ])('%s', (_, query) => {
    expectToPass(query);
    if (query.length < 10_000) expect(validate(schema, parse(query))).toEqual([]);
  });
});

const server = useServer(importWorld, {
  ONTOMICS_THREADS: '1',
  ONTOMICS_MAX_REQUEST_MB: '4',
  ONTOMICS_MAX_VALUES: '200000',
  ONTOMICS_MAX_RUNS_PER_REQUEST: '3',
  ONTOMICS_MAX_QUEUED_RUNS: '8',
});
const overGet = async (query, variables = {}) => {
  const parameters = new URLSearchParams({ query, variables: JSON.stringify(variables) });
  return (await server.fetch(`/graphql?${parameters}`, { headers: { 'apollo-require-preflight': '1' } })).json();
};
const TRANSPORTS = [
  ['HTTP', (query, variables?) => server.send(query, variables)],
  ['a socket', (query, variables?) => sendOverSocket(server, query, variables)],
];
const refusal = (text) => ({ errors: [{ message: expect.stringContaining(text), extensions: { code: 'TOO_LARGE' } }] });
const THREE_PAGES = `query ($size: Int!) { ${onTerm(nested(3, genesOfTerms('$size'), 'name'))} }`;

describe.each(TRANSPORTS)('over %s', (transport, send) => {
  const chain = (count, write) =>
    repeated(count, (link) => `fragment F${link} on Term { ${write(`...F${link + 1}`)} }`);
  const chained = (count, write) => `{ ${onTerm('...F0')} } ${chain(count, write)} fragment F${count} on Term { name }`;

  test.each([
    ['depth', `{ ${onTerm(nested(12, (inner) => `parents { term { ${inner} } }`, 'name'))} }`, 'ONTOMICS_MAX_DEPTH'],
    ['depth by fragments', chained(12, (next) => `parents { term { ${next} } }`), 'ONTOMICS_MAX_DEPTH'],
    [
      'depth in introspection',
      `{ __type(name: "Query") { ${nested(30, (inner) => `ofType { ${inner} }`, 'name')} } }`,
      'DEPTH',
    ],
    ['depth past the parser', `{ ${'a { '.repeat(100_000)}`, 'nested too deeply'],
    ['aliases', `{ ${repeated(1001, (alias) => `a${alias}: __typename`)} }`, 'ONTOMICS_MAX_ALIASES'],
    [
      'aliases by fragments',
      chained(10, (next) => `a: parents { term { ${next} } } b: parents { term { ${next} } }`),
      'ALIASES',
    ],
    ['one field many times', `{ ${'__typename '.repeat(5000)} }`, 'repeats its fields'],
    ['many fragments', chained(2000, (next) => next), 'repeats its fields'],
    [
      'repeats in an unused fragment',
      `{ __typename } fragment F on Term { ${'name '.repeat(5000)} }`,
      'repeats its fields',
    ],
    ['cost', `{ ${onTerm(nested(3, genesOfTerms(1000), 'name'))} }`, 'ONTOMICS_MAX_COST'],
    ['cost by fragments', chained(3, genesOfTerms(1000)), 'ONTOMICS_MAX_COST'],
    ["cost by a variable's default", THREE_PAGES.replace('Int!', 'Int! = 1000'), 'ONTOMICS_MAX_COST'],
    [
      "cost by the fields' defaults",
      `{ ${onTerm(nested(5, genesOfTerms(50), 'id name').replaceAll(', first: 50', ''))} }`,
      'COST',
    ],
    [
      'values, by lists without pages',
      `{ ${onTerm(
        nested(
          5,
          (inner) =>
            `children { term { parents { term { ${repeated(30, (alias) => `a${alias}: name`)} ${inner} } } } }`,
          '',
        ),
        'GO:0008150',
      )} }`,
      'ONTOMICS_MAX_VALUES',
    ],
  ])('refused: %s', async (_, query, cause) => {
    expect(await send(query)).toEqual(refusal(cause));
  });

  test('variables are priced', async () => {
    expect(await send(THREE_PAGES, { size: 1000 })).toEqual(refusal('ONTOMICS_MAX_COST'));
    expect(codesOf(await send(THREE_PAGES, { size: 2 }))).toEqual([]);
    const often = `query ($labels: [String!]!) { dataset(name: "planted") { ${repeated(600, (n) => `a${n}: profiles(labels: $labels) { label }`)} } }`;
    expect(await send(often, { labels: ['x'.repeat(1e6)] })).toEqual(refusal('ONTOMICS_MAX_COST'));
  });

  test('invalid queries get their own errors', async () => {
    const cases = ['{', '{ ...F } fragment F on Query { ...F }', '{ ...constructor nothing { at { all } } }'];
    const codes = await Promise.all(cases.map(async (query) => codesOf(await send(query))[0]));
    expect(codes).toEqual(['GRAPHQL_PARSE_FAILED', 'GRAPHQL_VALIDATION_FAILED', 'GRAPHQL_VALIDATION_FAILED']);
  });

  test('a request past the size limit is refused', async () => {
    const answer = await send(`{ __typename } # ${'x'.repeat(4 * 2 ** 20)}`);
    expect(answer).toEqual(transport === 'HTTP' ? refusal('4 MiB') : { closed: 1009 });
  });

  test('a request starts only so many runs, and the queue takes only so many', async () => {
    const firstSeed = transport === 'HTTP' ? 0 : 100;
    const ask = (seeds) =>
      send(
        `query (${seeds.map((seed) => `$s${seed}: BiclusteringInput!`)}) { ${seeds.map((seed) => `s${seed}: biclustering(input: $s${seed}) { id }`)} }`,
        Object.fromEntries(seeds.map((seed) => [`s${seed}`, endless(firstSeed + seed)])),
      );
    const idsOf = ({ data }) => Object.values(data).flatMap((run) => run?.id ?? []);
    const queued = async () => (await server.get('{ runs(filter: { status: [QUEUED] }) { totalCount } }')).totalCount;

    const first = await ask(range(5));
    expect([idsOf(first).length, codesOf(first)]).toEqual([3, ['TOO_LARGE']]);
    const again = await ask(range(5));
    expect([idsOf(again).length, codesOf(again)]).toEqual([5, []]);

    const crowd = await Promise.all(range(12, 5).map((seed) => ask([seed])));
    expect(crowd.flatMap(({ errors = [] }) => errors)[0].extensions).toEqual({ code: 'QUEUE_FULL', retryable: true });
    expect(await queued()).toBeLessThanOrEqual(8);
    expect(idsOf(await ask(range(5)))).toEqual(idsOf(again));
    for (const id of [again, ...crowd].flatMap(idsOf)) await server.get(`mutation { cancelRun(id: "${id}") { id } }`);
  });
});

test('limits hold for GET, and a request holds one operation', async () => {
  expect(await overGet(THREE_PAGES, { size: 1000 })).toEqual(refusal('ONTOMICS_MAX_COST'));
  expect(codesOf(await overGet(THREE_PAGES, { size: 1 }))).toEqual([]);
  const body = JSON.stringify([{ query: THREE_PAGES, variables: { size: 1000 } }]);
  const batch = await server.fetch('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect([batch.status, codesOf(await batch.json())]).toEqual([400, ['BAD_REQUEST']]);
});

test('an answer that takes several waves is whole', async () => {
  const genes = (inner) => `genes(annotations: "world", first: 1000) { nodes { ${inner} } }`;
  const { genes: all } = await server.get(
    `{ ${onTerm(genes(`annotations { term { parents { term { ${genes('symbol')} } } } }`), 'GO:0008150')} }`,
  );
  const symbols = all.nodes.flatMap(({ annotations }) =>
    annotations.flatMap(({ term }) => term.parents.flatMap((parent) => parent.term.genes.nodes)),
  );
  // By the made-up organism: each root's genes, once for each of them; and 40 genes for each of the 60 below the parent.
  expect(symbols.length).toBe(240 ** 2 + 216 ** 2 + 204 ** 2 + 60 * 40);
});

test('the pages of more parents than one statement serves stay with their own', async () => {
  const symbols = range(600).map((gene) => `MANY${gene}`);
  const annotations = symbols.map((symbol, gene) => ({ id: `M${gene}`, symbol, term: moduleTerm(5) }));
  await server.import('Annotations', { file: gaf(annotations) }, { name: 'many', ontology: 'go' });
  const values = plantedValues();
  await importTable(server, 'many', { labels: symbols, values: symbols.map((_, gene) => values[gene % 240]) });
  const groups = { matrix: { dataset: 'many' }, attribute: 'class' };
  await server.result('differentialExpression', { groups, annotations: 'many' }, 'id');
  const { nodes } = await server.get(
    '{ genes(annotations: "many", first: 1000) { nodes { symbol tests(first: 1000) { nodes { row { labels } } } } } }',
  );
  expect(nodes.map(({ symbol, tests }) => [symbol, tests.nodes]).sort()).toEqual(
    symbols.map((symbol) => [symbol, [{ row: { labels: [symbol] } }]]).sort(),
  );
});
