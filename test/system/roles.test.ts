// Everything that the API offers, with no token and with each role. The schema supplies the list.
import { isObjectType } from 'graphql';
import { schema } from '../../src/api/schema.js';
import { analysesOf, storeEveryAnalysis } from '../support/everyAnalysis.js';
import { operationsForEveryField } from '../support/everyField.js';
import { importTable, importWorld } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket } from '../support/transports.js';

const ROLES = ['READER', 'ANALYST', 'ADMIN'];
/** From docs/access.md. Every other mutation is an admin's. */
const FOR_ANALYSTS = `cancelRun retryRun updateRun importOntology importAnnotations importCollection importResults
  importOrthologues importDataset previewDataset
  cancelImport deleteUpload createStudy updateStudy updateDataset setAttribute setAttributes updateAttribute`.split(
  /\s+/,
);

function mayUse(role, { kind, root }) {
  if (kind === 'mutation') return role === 'ADMIN' || (role === 'ANALYST' && FOR_ANALYSTS.includes(root));
  return role === 'ADMIN' || root !== 'tokens';
}

const server = useServer(importWorld);
const clients = {};
let operations;

async function issueTokens() {
  clients.ADMIN = await server.withNewToken('admin', 'ADMIN');
  for (const role of ['READER', 'ANALYST']) clients[role] = await clients.ADMIN.withNewToken(role, role);
}

/** A digest of every table. */
async function contentOfStore() {
  const tables = await server.sql(`SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1`);
  const digests = tables.map(
    ({ name }) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM "${name}" t) AS "${name}"`,
  );
  return server.sql(`SELECT ${digests.join()}`);
}

beforeAll(async () => {
  const known = await storeEveryAnalysis(server);
  await importTable(server, 'untouched');
  await issueTokens();
  operations = await operationsForEveryField(schema, known, (text) => clients.ADMIN.send(text));
});

test('the operations cover every field, nearly all on real objects', () => {
  const fields = Object.values(schema.getTypeMap())
    .filter((type) => isObjectType(type) && !type.name.startsWith('__'))
    .flatMap((type) => Object.keys(type.getFields()).map((name) => `${type.name}.${name}`));
  const fieldsOf = (some) => some.flatMap((operation) => operation.fields);
  expect(fieldsOf(operations).sort()).toEqual(fields.sort());
  expect(fieldsOf(operations.filter(({ isFilled }) => isFilled)).length).toBeGreaterThan(0.75 * fields.length);
});

test('without a token nothing is answered', async () => {
  for (const { text, path } of operations) {
    const headers = { 'content-type': 'application/json' };
    const response = await server.fetch('/graphql', { method: 'POST', headers, body: JSON.stringify({ query: text }) });
    const { data, errors } = await response.json();
    expect([text, response.status, data, codesOf({ errors })]).toEqual([text, 401, undefined, ['UNAUTHENTICATED']]);
    if (path.length === 0) expect(await sendOverSocket(server, text)).toEqual({ closed: 4401 });
  }
});

async function tryEverything(role) {
  for (const operation of operations) {
    const { kind, root, path, text } = operation;
    const overHttp = () => clients[role].send(text);
    const overSocket = () => sendOverSocket(clients[role], text);
    for (const send of kind === 'subscription' ? [overSocket] : path.length > 0 ? [overHttp] : [overHttp, overSocket]) {
      const answer = await send();
      const refusals = codesOf(answer).filter((code) => /FORBIDDEN|UNAUTHENTICATED|GRAPHQL|INTERNAL/.test(code));
      expect([text, answer.closed, refusals]).toEqual([text, undefined, mayUse(role, operation) ? [] : ['FORBIDDEN']]);
      if (answer.data?.deleteAllTokens) await issueTokens();
      else if (!mayUse(role, operation)) expect(answer.data?.[root]).toBeFalsy();
    }
  }
}

test('a reader reads all that is stored, and starts and changes nothing', async () => {
  const before = await contentOfStore();
  await tryEverything('READER');
  for (const [name, input] of analysesOf('untouched')) {
    const text = `{ ${name}(${input}, start: true, wait: 60) { id } }`;
    expect(await clients.READER.send(text)).toEqual({ data: { [name]: null } });
    expect(await sendOverSocket(clients.READER, text)).toEqual({ data: { [name]: null } });
  }
  expect((await clients.READER.fetch('/uploads', { method: 'POST', body: 'x' })).status).toBe(403);
  expect(await contentOfStore()).toEqual(before);
});

test('every download, the metrics and an upload', async () => {
  const { data } = await clients.READER.send(`{
    runs { nodes { downloads { url } ... on BiclusteringRun { result { biclusters(first: 1) { nodes { downloads { url } } } } } } }
    dataset(name: "planted") { downloads { url } } collections { downloads { url } } }`);
  const downloads = JSON.stringify(data).match(/\/exports\/[^"]+/g);
  expect(downloads.length).toBeGreaterThan(15);
  const statuses = (path, options?) =>
    Promise.all(
      [server, ...ROLES.map((role) => clients[role])].map(async (client) => {
        const response = await client.fetch(path, options);
        await response.arrayBuffer();
        return response.status;
      }),
    );
  for (const path of downloads)
    expect([path, await statuses(path, { method: 'HEAD' })]).toEqual([path, [401, 200, 200, 200]]);
  for (const path of [downloads[0], '/metrics', '/METRICS/'])
    expect(await statuses(path)).toEqual([401, 200, 200, 200]);
  expect(await statuses('/uploads?name=a', { method: 'POST', body: 'x' })).toEqual([401, 403, 201, 201]);
});

test.each(['ANALYST', 'ADMIN'])('%s may use just what the manual says', async (role) => {
  await tryEverything(role);
  const [name, input] = analysesOf('untouched')[ROLES.indexOf(role)];
  expect(await clients[role].get(`{ ${name}(${input}) { id } }`)).toEqual({ id: expect.stringMatching(/^run_/) });
});

test.each(ROLES)('%s is told what it may do', async (role) => {
  const mutations = Object.keys(schema.getMutationType().getFields()).filter((root) =>
    mayUse(role, { kind: 'mutation', root }),
  );
  expect(await clients[role].get('{ viewer { role mutations } }')).toEqual({ role, mutations });
});
