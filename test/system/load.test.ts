import { eventually } from '../support/commands.js';
import { BY_CLASS, GENES, importWorld, moduleTerm, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { socketsOf } from '../support/transports.js';

const CLIENTS = 100;
const SECONDS = 60;
const MEBIBYTE = 2 ** 20;
const ENRICHMENT = { source: { groups: BY_CLASS }, annotations: 'world' };

// Only what survives a collection tells a leak from garbage, so the server collects before each measurement.
const COLLECT_ON_SIGNAL = `process.on('SIGUSR2',()=>gc())`;
const server = useServer(importWorld, {
  ONTOMICS_THREADS: '1',
  NODE_OPTIONS: `--expose-gc --import=data:text/javascript,${encodeURIComponent(COLLECT_ON_SIGNAL)}`,
});

async function measure(client) {
  server.process.child.kill('SIGUSR2');
  const text = await (await client.fetch('/metrics')).text();
  const read = (name) => Number(new RegExp(`^${name} (.*)`, 'm').exec(text)[1]);
  return {
    heap: read('nodejs_heap_size_used_bytes') / MEBIBYTE,
    external: read('nodejs_external_memory_bytes') / MEBIBYTE,
    resident: read('process_resident_memory_bytes') / MEBIBYTE,
    sockets: read('ontomics_sockets'),
  };
}

test(`${CLIENTS} clients reading for a minute get no errors, and memory stays flat`, async () => {
  await server.result('enrichment', ENRICHMENT, 'id');
  const { id, stages, downloads } = await server.ask('enrichment', ENRICHMENT, 'id stages { id } downloads { url }');
  const reader = await server.withNewToken('reader', 'READER');
  const queries = [
    `{ enrichment(input: { source: { groups: { matrix: { dataset: "planted" }, attribute: "class" } }, annotations: "world" }) {
       result { terms(first: 20) { totalCount nodes { term { name } fisher { adjusted } } } } } }`,
    `{ run(id: "${stages[0].id}") { ... on DifferentialExpressionRun {
       result { tests(first: 50) { nodes { row { gene { symbol } } pValue { log10P } } } } } } }`,
    `{ dataset(name: "planted") { samples { nodes { attribute(name: "class") } } profiles(labels: ["${GENES[7]}"]) { values } } }`,
    `{ term(accession: "${moduleTerm(1)}", ontology: "go") { genes(annotations: "world") { nodes { symbol } } } }`,
    '{ runs { nodes { id status dataset { name } } } }',
  ];
  const download = async () => (await reader.fetch(downloads[0].url)).text();
  const expected = { file: await download(), answers: await Promise.all(queries.map((query) => reader.send(query))) };
  expect(expected.answers.flatMap(({ errors }) => errors ?? [])).toEqual([]);
  const texts = expected.answers.map((answer) => JSON.stringify(answer));

  const wrong = [];
  let count = 0;
  // One client in five uses a socket, a new one each round. No text comes twice, which would hide a growing cache.
  async function read(client, until) {
    const sockets = client % 5 === 0 ? socketsOf(reader) : null;
    const overSocket = async (query) => (await sockets.iterate({ query }).next()).value;
    for (let turn = client; Date.now() < until; turn++) {
      const which = turn % (queries.length + 1);
      const query = `query Read${count++} ${queries[which]}`;
      if (which < queries.length) {
        const answer = JSON.stringify(await (sockets ? overSocket(query) : reader.send(query)));
        if (answer !== texts[which]) wrong.push(answer);
      } else if (sockets) {
        const { data } = await overSocket(`subscription { runChanged(id: "${id}") { status } }`);
        if (data?.runChanged.status !== 'SUCCEEDED') wrong.push(data);
      } else if ((await download()) !== expected.file) wrong.push('another file');
    }
    await sockets?.dispose();
  }

  const memory = [];
  while (memory.length < 4) {
    const until = Date.now() + (SECONDS / 4) * 1000;
    await Promise.all(range(CLIENTS).map((client) => read(client, until)));
    await eventually(async () => (await measure(reader)).sockets === 0);
    memory.push({ requests: count, ...(await measure(reader)) });
  }
  console.table(memory);

  expect(wrong).toEqual([]);
  const [warm, last] = [memory[0], memory.at(-1)];
  expect(last.sockets).toBe(0);
  expect(last.heap + last.external - warm.heap - warm.external).toBeLessThan(10);
  // Freed pages go back to the system late, so this swings by almost half without any trend.
  expect(last.resident).toBeLessThan(1.5 * warm.resident);
});
