// What other requests see while something is deleted.
import { eventually } from '../support/commands.js';
import { runOf } from '../support/downloads.js';
import { analysesOf } from '../support/everyAnalysis.js';
import { holdLock } from '../support/holdLock.js';
import { endless, gaf, GENES, importTable, importWorld, moduleTerm, PLANTED, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket } from '../support/transports.js';

const server = useServer(importWorld);
const remove = (name) => server.get(`mutation { deleteDataset(name: "${name}") { deleted } }`);
const blocked = async () =>
  (await server.sql(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`))
    .length;

test('requests that wait for a long delete of an annotation set hold up no others', async () => {
  const annotations = GENES.map((symbol, gene) => ({ id: `T${gene}`, symbol, term: moduleTerm(1 + (gene % 12)) }));
  await server.import('Annotations', { file: gaf(annotations) }, { name: 'doomed', ontology: 'go' });
  const deletion = 'mutation { deleteAnnotationSet(name: "doomed") { deleted } }';
  const lock = await holdLock(server.databaseUrl, 'SELECT FROM "Annotation" FOR KEY SHARE');
  const deleted = server.get(deletion);
  await lock.awaitBlocked();
  const groups = (top) => `{ matrix: { dataset: "planted", topVariable: ${top} }, attribute: "class" }`;
  const waiting = Promise.all([
    ...range(15).map(() => server.send(deletion)),
    ...range(25, 100).map((top) =>
      server.send(`{ differentialExpression(input: { groups: ${groups(top)}, annotations: "doomed" }) { id } }`),
    ),
  ]);
  try {
    await eventually(async () => (await blocked()) > 2);
    expect((await server.fetch('/healthz')).status).toBe(200);
    await importTable(server, 'meanwhile');
    await server.result('quality', { matrix: { dataset: 'meanwhile' } }, 'id');
    expect((await server.fetch('/healthz')).status).toBe(200);
  } finally {
    await lock.release();
  }
  expect(await deleted).toEqual({ deleted: true });
  expect(new Set((await waiting).flatMap(codesOf))).toEqual(new Set(['NOT_FOUND']));
});

test.each([
  ['HTTP', (query) => server.send(query)],
  ['a socket', (query) => sendOverSocket(server, query)],
])('a request over %s that a delete overtakes between two of its reads is told so', async (_, send) => {
  await importTable(server, 'overtaken');
  const id = await runOf(server, 'quality', { matrix: { dataset: 'overtaken' } });
  // The delete is held as it ends, and the request between its first read and its second.
  const ending = await holdLock(server.databaseUrl, 'SELECT FROM "Sample" FOR KEY SHARE');
  const deleted = remove('overtaken');
  await ending.awaitBlocked();
  const reading = holdLock(server.databaseUrl, 'LOCK "ResultSummary"');
  await eventually(async () => (await blocked()) === 2);
  const answer = send(`{ run(id: "${id}") { ... on QualityRun { result { id } } } }`);
  await eventually(async () => (await blocked()) === 3);
  await ending.release();
  await deleted;
  await (await reading).release();
  expect((await answer).errors).toMatchObject([
    { message: expect.stringContaining('has just been deleted'), extensions: { code: 'NOT_FOUND' } },
  ]);
});

test('requests of every kind that race a delete get no internal error, and the delete succeeds', async () => {
  const codes = new Set();
  for (const round of range(5)) {
    const name = `racing${round}`;
    await importTable(server, name);
    const id = await runOf(server, 'quality', { matrix: { dataset: name } });
    const analyses = analysesOf(name).filter(([analysis]) => !/comparison/i.test(analysis));
    const queries = [
      ...analyses.map(([analysis, input]) => `{ ${analysis}(${input}) { id dataset { name } provenance { input } } }`),
      `{ dataset(name: "${name}") { samples { nodes { attributes { value } } } profiles(labels: ["GENE1"]) { values } } }`,
      `{ run(id: "${id}") { methods { __typename } ... on QualityRun { result { samples { nodes { sample { name } } } } } } }`,
      `{ runs { nodes { dataset { name } stages { id } provenance { input } } } }`,
      `{ design(groups: { matrix: { dataset: "${name}" }, attribute: "class" }) { test } }`,
      `mutation { updateDataset(name: "${name}", changes: { description: "edited" }) { name attributes { name } } }`,
      `mutation { retryRun(id: "${id}") { id } }`,
    ];
    let isOver = false;
    let answered = 0;
    const clients = [
      ...queries.map((query) => async () => codesOf(await server.send(query))),
      async () => {
        const response = await server.fetch(`/exports/${id}/design.tsv`);
        return response.ok ? [] : codesOf(await response.json());
      },
    ].map(async (ask) => {
      for (; !isOver; answered++) for (const code of await ask()) codes.add(code);
    });
    await eventually(() => answered > round * queries.length);
    expect(await remove(name).finally(() => (isOver = true))).toEqual({ deleted: true });
    await Promise.all(clients);
  }
  expect([...codes].filter((code) => code !== 'BAD_USER_INPUT')).toEqual(['NOT_FOUND']);
  expect(await server.get('{ runs(filter: { status: [QUEUED, RUNNING] }) { totalCount } }')).toEqual({ totalCount: 0 });
});

test('waiting for a run ends when it is deleted', async () => {
  const waiting = server.ask('biclustering', endless(1), 'status', 'wait: 60').catch(({ message }) => message);
  const { id } = await eventually(async () => {
    const run = await server.ask('biclustering', endless(1), 'id progress', 'start: false');
    return run?.progress > 0 && run;
  });
  await server.get(`mutation { deleteRun(id: "${id}") }`);
  expect(await waiting).toBe('NOT_FOUND: The run was deleted.');
  expect(await server.ask('quality', { matrix: PLANTED }, 'status', 'wait: 60')).toEqual({ status: 'SUCCEEDED' });
});
