import { importTable, importWorld, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket } from '../support/transports.js';

const server = useServer(importWorld);
const SPREAD = `{ gene(identifier: "GENE1", annotations: "world") {
  expression { nodes { byAttribute { groups { standardDeviation } } } } } }`;

test.each([
  'mutation ($text: String!) { createStudy(name: $text) { name } }',
  'mutation ($text: String!) { createToken(name: $text) { secret } }',
  'mutation ($text: String!) { updateDataset(name: "planted", changes: { name: $text }) { name } }',
  'mutation ($text: String!) { setAttribute(dataset: "planted", attribute: "new", values: [{ sample: "S1", value: $text }]) { name } }',
  'query ($text: String!) { dataset(name: $text) { name } }',
  'query ($text: String!) { enrichment(input: { source: { list: { genes: [$text] } }, annotations: "world" }) { id } }',
])('half a surrogate pair is refused in %s', async (query) => {
  for (const text of ['liver\ud83d', '\ude00liver']) {
    for (const { errors } of [await server.send(query, { text }), await sendOverSocket(server, query, { text })]) {
      expect(errors).toMatchObject([
        { message: expect.stringMatching('valid Unicode'), extensions: { code: 'BAD_USER_INPUT' } },
      ]);
    }
  }
});

test('a whole pair is text like any other', async () => {
  const query = 'mutation ($name: String!) { createStudy(name: $name) { name } }';
  expect(await server.get(query, { name: 'liver 😀' })).toEqual({ name: 'liver 😀' });
});

test.each([1e300, -1e300])('a value of %s is refused with its place, and nothing is stored', async (value) => {
  const values = plantedValues();
  values[2][5] = value;
  await expect(importTable(server, 'huge', { values })).rejects.toThrow(
    /BAD_FILE: .*line 4.*e\+300 of "GENE3" is too large/,
  );
  expect(await server.get('{ dataset(name: "huge") { name } }')).toBeNull();
});

test('the largest values that are taken can be computed with', async () => {
  await importTable(server, 'large', { values: plantedValues().map((row) => row.map((value) => value * 5e28)) });
  const groups = (dataset) => ({ matrix: { dataset }, attribute: 'class' });
  const [usual, large] = await Promise.all(
    ['planted', 'large'].map((dataset) =>
      server.nodes('differentialExpression', { groups: groups(dataset) }, 'tests', 'statistic'),
    ),
  );
  expect(large).toEqual(usual.map(({ statistic }) => ({ statistic: expect.closeTo(statistic, 6) })));
  expect(codesOf(await server.send(SPREAD))).toEqual([]);
});

test('a figure that overflows, from a dataset of an earlier version, is an error that says so', async () => {
  const values = new Float64Array(plantedValues().flat()).map((value) => value * 1e299);
  await server.sql(
    `UPDATE "MatrixBlock" SET "values" = $1 FROM "Dataset" d WHERE d.id = "datasetId" AND name = 'large'`,
    [Buffer.from(values.buffer)],
  );
  expect(codesOf(await server.send(SPREAD))).toEqual(['TOO_LARGE']);
  await server.get('mutation { deleteDataset(name: "large") { deleted } }');
});

test('a sample attribute near 1e300 gives no internal error', async () => {
  await server.setAttribute(
    'planted',
    'dose',
    Object.fromEntries(SAMPLES.map(({ name }, index) => [name, `${1 + (index % 5)}e300`])),
  );
  const groups = '{ matrix: { dataset: "planted" }, attribute: "class", adjustFor: ["dose"] }';
  const answers = await Promise.all(
    [
      `{ differentialExpression(input: { groups: ${groups} }, wait: 60) { error { code } result { tests { nodes { statistic } } } } }`,
      '{ quality(input: { matrix: { dataset: "planted" } }, wait: 60) { error { code } methods { __typename } } }',
      SPREAD,
    ].map((query) => server.send(query)),
  );
  expect(JSON.stringify(answers)).not.toMatch(/INTERNAL|GRAPHQL/);
});
