import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import pg from 'pg';
import { hideSecrets } from '../../src/base/log.js';
import { eventually } from '../support/commands.js';
import { newDatabase, sqlQuery, TestServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket, socketsOf } from '../support/transports.js';

const PASSWORD = 'correct-horse';
const QUERY = '{ datasets { name } }';
const UNAVAILABLE = {
  message: expect.stringMatching('database'),
  extensions: { code: 'UNAVAILABLE', retryable: true },
};

const server = new TestServer(['--no-worker'], { ONTOMICS_LOG_LEVEL: 'info' });
const streams = new Set();
let direct, relay, relayPort, client, importId;

// The server reaches its database through a relay, which stands for the network between them.
beforeAll(async () => {
  direct = await newDatabase();
  const { username, pathname, searchParams } = new URL(direct);
  relay = createServer((near) => {
    const far = connect(`${searchParams.get('host')}/.s.PGSQL.5432`);
    for (const stream of [near, far]) streams.add(stream.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  relayPort = relay.address().port;
  server.databaseUrl = `postgresql://${username}:${PASSWORD}@127.0.0.1:${relayPort}${pathname}`;
  await server.start();
  client = await server.withNewToken('operator', 'ADMIN');
  const file = await client.upload('go.obo', 'never read');
  importId = (await client.get(`mutation { importOntology(input: { name: "go", file: "${file}" }) { id } }`)).id;
});
afterAll(async () => {
  await server.stop();
  relay.close();
});

/** A subscription that has had its first event. */
async function follow() {
  const states = socketsOf(client).iterate({ query: `subscription { importChanged(id: "${importId}") { step } }` });
  await states.next();
  return states;
}

/** Sends a query that a lock holds in mid-statement, and then does the damage. */
async function interrupt(damage) {
  const holder = new pg.Client(direct);
  await holder.connect();
  await holder.query('BEGIN; LOCK "Dataset"');
  const answer = client.send(QUERY);
  const waiting = `SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`;
  await damage(await eventually(async () => (await sqlQuery(direct, waiting))[0]?.pid));
  return answer.finally(() => holder.end());
}

test('a session that PostgreSQL ends gives an error that says to retry', async () => {
  const { errors } = await interrupt((pid) => sqlQuery(direct, `SELECT pg_terminate_backend(${pid})`));
  expect(errors).toMatchObject([UNAVAILABLE]);
  expect(await client.get(QUERY)).toEqual([]);
});

test('the API outlasts an outage of its database, and stays closed throughout', async () => {
  const states = await follow();
  const { errors } = await interrupt(() => {
    relay.close();
    for (const stream of streams) stream.destroy();
  });
  expect(errors).toMatchObject([UNAVAILABLE]);

  for (const asking of [client, server]) {
    for (const [path, method] of [
      ['/graphql', 'POST'],
      ['/uploads', 'POST'],
      ['/exports/run_1/tests.tsv'],
      ['/metrics'],
    ]) {
      const response = await asking.fetch(path, { method });
      expect([response.status, response.headers.get('retry-after'), await response.json()]).toEqual([
        503,
        '2',
        { errors: [UNAVAILABLE] },
      ]);
    }
    expect(await sendOverSocket(asking, QUERY)).toEqual({ closed: 1013 });
  }
  expect((await server.fetch('/healthz')).status).toBe(503);

  await once(relay.listen(relayPort, '127.0.0.1'), 'listening');
  expect((await server.fetch('/healthz')).status).toBe(200);
  expect(await client.get(QUERY)).toEqual([]);
  await sqlQuery(direct, `UPDATE "Task" SET step = 'Back'`);
  expect((await states.next()).value).toEqual({ data: { importChanged: { step: 'Back' } } });
  await states.return();
  expect(codesOf(await server.send(QUERY))).toEqual(['UNAUTHENTICATED']);
});

test('a fault is described in the log, and not to the client', async () => {
  const message = "Something went wrong; see the server's log.";
  const hidden = { message, extensions: { code: 'INTERNAL_SERVER_ERROR' } };
  const states = await follow();
  await sqlQuery(direct, 'ALTER TABLE "Task" RENAME TO "Mislaid"');

  await expect(states.next()).rejects.toEqual([hidden]);
  const located = { ...hidden, path: ['runs', 'totalCount'], locations: expect.anything() };
  expect((await client.send('{ runs { totalCount } }')).errors).toEqual([located]);
  expect((await sendOverSocket(client, '{ runs { totalCount } }')).errors).toEqual([located]);
  expect(await (await client.fetch('/metrics')).json()).toEqual({ errors: [hidden] });

  const { stdout, stderr } = await server.stop();
  const lines = stderr
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ fault }) => fault?.message.includes('does not exist') && fault.stack)).toHaveLength(4);
  expect(lines).toContainEqual(expect.objectContaining({ level: 'warn', message: 'The database cannot be reached' }));
  for (const secret of [PASSWORD, client.token]) expect(stdout + stderr).not.toContain(secret);
});

test.each([
  ['postgresql://me:hunter2@db/lab', 'postgresql://me:[hidden]@db/lab'],
  ['postgres://me:h/un:t@er#2@db:5432/lab failed', 'postgres://me:[hidden]@db:5432/lab failed'],
  ['postgresql://db/lab?password=hunter2&ssl=true', 'postgresql://db/lab?password=[hidden]&ssl=true'],
  ['at file:///app/node_modules/@prisma/client.js:3', 'at file:///app/node_modules/@prisma/client.js:3'],
])('the log writes %s as %s', (text, written) => {
  expect(JSON.parse(hideSecrets(JSON.stringify({ text })))).toEqual({ text: written });
});
