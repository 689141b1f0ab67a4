// A process keeps annotations, rows, tests and shifts for its next run. What it did before must never show in a result.
import { importTable, importWorld, moduleGenes, PLANTED, plantedValues } from '../support/smallWorld.js';
import { TestServer, useServer } from '../support/TestServer.js';

const warm = useServer(importWorld);
const cold = new TestServer([], { ONTOMICS_THREADS: '1' });
beforeAll(async () => importWorld(await cold.start()));
afterAll(() => cold.stop());

const enrichment = (settings, { matrix = PLANTED, levels = ['A', 'B'] } = {}) => ({
  annotations: 'world',
  source: { groups: { matrix, attribute: 'class', levels } },
  settings,
});

/** Every column of every term, without the lines above the table. */
async function tableOf(server, input) {
  await server.result('enrichment', input, 'id');
  const { downloads } = await server.ask('enrichment', input, 'downloads { url }');
  const text = await (await server.fetch(downloads[0].url)).text();
  return text.split('\n').filter((line) => !line.startsWith('#'));
}

async function expectSameWhenCold(input) {
  await cold.stop();
  await cold.start();
  const [known, fresh] = await Promise.all([warm, cold].map((server) => tableOf(server, input)));
  expect(known).toEqual(fresh);
  return known;
}

let first;
beforeAll(async () => void (first = await tableOf(warm, enrichment({}))));

test.each([
  ['gene threshold', enrichment({ geneThreshold: 0.9 })],
  ['term threshold', enrichment({ termThreshold: 0.9 })],
  ['term size', enrichment({ minTermSize: 19, maxTermSize: 50 })],
  ['graph', enrichment({ includeRegulates: true })],
  ['direction', enrichment({}, { levels: ['B', 'A'] })],
  ['list', { annotations: 'world', source: { list: { genes: moduleGenes(3) } } }],
])('another %s gives the table that a new process gives', async (_, input) => {
  expect(await expectSameWhenCold(input)).not.toEqual(first);
});

test('so does a dataset that was deleted and imported again with other values', async () => {
  const input = enrichment({}, { matrix: { dataset: 'twice' } });
  await importTable(warm, 'twice');
  const before = await tableOf(warm, input);
  await warm.get('mutation { deleteDataset(name: "twice") { deleted } }');
  for (const server of [warm, cold]) await importTable(server, 'twice', { values: plantedValues().toReversed() });
  expect(await expectSameWhenCold(input)).not.toEqual(before);
});
