// Expected values are those of `nodes`, which GraphQL's own executor resolves.
import { readFileSync } from 'node:fs';
import { buildSchema, getNamedType, isLeafType, isRequiredArgument } from 'graphql';
import { Random } from '../../src/methods/Random.js';
import { storeEveryAnalysis } from '../support/everyAnalysis.js';
import { operationsForEveryField } from '../support/everyField.js';
import { BY_CLASS, importTable, importWorld, range, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const MAX_VALUES = 200_000;
const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));
const LONG = { groups: { matrix: { dataset: 'long' }, attribute: 'class' } };
const SHORT = { groups: BY_CLASS, annotations: 'world' };

let known;
const server = useServer(
  async (server) => {
    await importWorld(server);
    known = await storeEveryAnalysis(server);
    const random = new Random(1);
    const labels = range(12_000).map((row) => `row${row}`);
    const samples = [0, 1, 2, 12, 13, 14].map((sample) => SAMPLES[sample]);
    await importTable(server, 'long', {
      labels,
      samples,
      values: labels.map(() => samples.map(() => random.normal())),
    });
  },
  { ONTOMICS_THREADS: '1', ONTOMICS_MAX_VALUES: String(MAX_VALUES) },
);

const cellOf = (value, [name, ...rest]) => {
  if (name === undefined || value == null) return value ?? null;
  return Array.isArray(value) ? value.map((item) => cellOf(item, [name, ...rest])) : cellOf(value[name], rest);
};
const turned = (nodes, paths) => Object.fromEntries(paths.map((path) => [path, cellOf(nodes, path.split('.'))]));
const columnsOf = async (input, paths, args = 'first: 1') =>
  (await server.result('differentialExpression', input, `tests(${args}) { columns(of: ${JSON.stringify(paths)}) }`))
    .tests.columns;

test('a long list comes whole, filtered and sorted, whatever the page', async () => {
  const args = 'filter: { up: true }, orderBy: LOG2_FOLD_CHANGE, direction: DESC';
  const nodes = await server.nodes(
    'differentialExpression',
    LONG,
    'tests',
    'row { labels gene { symbol } } medians pValue { log10P }',
    { args },
  );
  const paths = ['row.labels', 'row.gene.symbol', 'medians', 'pValue.log10P'];
  expect(nodes.length).toBeGreaterThan(5000);
  expect(await columnsOf(LONG, paths, `first: 3, skip: 2, ${args}`)).toEqual(turned(nodes, paths));
});

test('every kind of list gives each plain field of its items, and of their objects, as `nodes` does', async () => {
  const plain = (type) =>
    Object.values(type.getFields()).filter(
      ({ args, type }) => !args.some(isRequiredArgument) && !/Connection/.test(type),
    );
  const isLeaf = (field) => isLeafType(getNamedType(field.type));
  const operations = await operationsForEveryField(schema, known, (query) => server.send(query));
  const lists = operations.filter(({ fields, isFilled }) => isFilled && fields[0].endsWith('Connection.columns'));
  expect(lists.length).toBeGreaterThan(25);
  for (const { text, path, fields } of lists) {
    const item = getNamedType(schema.getType(fields[0].split('.')[0]).getFields().nodes.type);
    const parts = plain(item)
      .filter(({ name }) => name !== 'figures')
      .map((field) => [
        field.name,
        isLeaf(field)
          ? null
          : [
              '__typename',
              ...plain(getNamedType(field.type))
                .filter(isLeaf)
                .slice(0, 4)
                .map(({ name }) => name),
            ],
      ]);
    const paths = parts.flatMap(([name, inner]) => inner?.map((leaf) => `${name}.${leaf}`) ?? name);
    const selection = parts.map(([name, inner]) => (inner ? `${name} { ${inner.join(' ')} }` : name)).join(' ');
    const { data, errors } = await server.send(
      text.replace(/columns\(.*?\)/, `columns(of: ${JSON.stringify(paths)}) nodes { ${selection} }`),
    );
    expect([item.name, errors]).toEqual([item.name, undefined]);
    for (const { columns, nodes } of [cellOf(data, path)].flat(Infinity).filter(Boolean)) {
      const firstPage = Object.fromEntries(paths.map((name) => [name, columns[name].slice(0, nodes.length)]));
      expect([item.name, firstPage]).toEqual([item.name, turned(nodes, paths)]);
    }
  }
});

test('a field that only some types have is null for the others, and one whose type varies is refused', async () => {
  const { nodes, columns } = await server
    .get(
      `{ gene(annotations: "world", identifier: "GENE1") { geneSets {
    columns(of: ["id", "kind"]) nodes { id ... on GeneSubset { kind } } } } }`,
    )
    .then(({ geneSets }) => geneSets);
  expect(columns.kind).toEqual(expect.arrayContaining(['UNION', null]));
  expect(columns).toEqual(turned(nodes, ['id', 'kind']));
  await expect(server.get('{ runs { columns(of: ["result.id"]) } }')).rejects.toThrow(/"result", whose type varies/);
});

test.each([
  [[], /from 1 to 200 columns/],
  [['pValue.log10p'], /no field of PValue named "log10p"\. Did you mean "log10P"/],
  [['pValue'], /must end in a field of PValue, such as "pValue\.p"/],
  [['mean.more'], /no field of Float/],
  [['constructor'], /no field of GeneTest/],
  [['row.term.genes.totalCount'], /leads through "genes"/],
  [['row.term.parents.term.parents.relation'], /two lists/],
])('the columns %j are refused', async (paths, message) => {
  await expect(columnsOf(SHORT, paths)).rejects.toThrow(new RegExp(`^BAD_USER_INPUT.*${message.source}`));
});

test('each cell counts once towards the limit on values, with those of all other lists in the answer', async () => {
  // 4 columns of 12,000 cells are 48,000 values.
  const list = 'tests { columns(of: ["mean", "statistic", "log2FoldChange", "pValue.log10P"]) }';
  const ask = (times) =>
    server.result(
      'differentialExpression',
      LONG,
      range(times)
        .map((alias) => `a${alias}: ${list}`)
        .join(' '),
    );
  expect((await ask(4)).a3.columns.mean).toHaveLength(12_000);
  await expect(ask(5)).rejects.toThrow(/^TOO_LARGE/);
});
