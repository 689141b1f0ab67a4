import { createHash } from 'node:crypto';
import { once } from 'node:events';
import WebSocket from 'ws';
import { eventually } from '../support/commands.js';
import { TestServer } from '../support/TestServer.js';
import { codesOf, handshake, rawRequest, sendOverSocket, socketsOf, socketUrl } from '../support/transports.js';

const DASHBOARD = 'https://dashboard.example';
const FOREIGN = 'http://other.example';
const VIEWER = '{ viewer { name role } }';
const JSON_QUERY = { 'content-type': 'application/json', body: JSON.stringify({ query: VIEWER }) };
const DATA_ROUTES = [
  ['/graphql', JSON_QUERY],
  ['/uploads', {}],
  ['/exports/run_1/tests.tsv', { method: 'GET' }],
  ['/metrics', { method: 'GET' }],
];

const server = new TestServer(['--no-worker'], {
  ONTOMICS_ALLOWED_ORIGINS: `${DASHBOARD}/`,
  ONTOMICS_LOG_LEVEL: 'info',
});
const logLines = () =>
  server.process.output.stderr
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));
const health = async () => (await server.fetch('/healthz')).json();

beforeAll(() => server.start());
afterAll(async () => {
  await server.stop();
  expect(logLines().filter(({ level }) => level !== 'info')).toEqual([]);
});

async function expectOnlyAllowedOrigins(client) {
  for (const origin of [FOREIGN, 'null', `${DASHBOARD}.other.example`, 'http://127.0.0.1:1']) {
    for (const [path, options] of DATA_ROUTES) {
      const { status, code, headers } = await rawRequest(client, path, { ...options, origin });
      expect([path, status, code, headers['access-control-allow-origin']]).toEqual([path, 403, 'FORBIDDEN', undefined]);
    }
    expect(await handshake(client, { origin })).toBe(403);
  }
  for (const origin of [DASHBOARD, server.url]) {
    expect((await rawRequest(client, '/graphql', { ...JSON_QUERY, origin })).status).toBe(200);
    expect(await handshake(client, { origin })).toBe(101);
  }
  const asking = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization' };
  expect(await rawRequest(server, '/graphql', { method: 'OPTIONS', origin: DASHBOARD, ...asking })).toMatchObject({
    status: 204,
    headers: { 'access-control-allow-origin': DASHBOARD, 'access-control-allow-headers': 'authorization' },
  });
}

describe('on loopback, before any token', () => {
  test('the server’s own account is an admin, whatever token it brings', async () => {
    expect(await server.get(VIEWER)).toEqual({ name: null, role: 'ADMIN' });
    expect((await sendOverSocket(server.as('stale'), VIEWER)).data.viewer.role).toBe('ADMIN');
    expect(await health()).toMatchObject({ ready: true, tokenRequired: false });
  });

  test.each([
    { host: 'other.example' },
    { host: 'localhost.other.example' },
    { host: 'other.example', origin: FOREIGN },
    { 'x-forwarded-for': '192.0.2.1' },
    { forwarded: 'for=192.0.2.1' },
    { origin: FOREIGN, 'x-forwarded-host': 'other.example' },
  ])('%j is refused everywhere', async (headers) => {
    for (const [path, options] of [...DATA_ROUTES, ['/', { method: 'GET' }]]) {
      expect(await rawRequest(server, path, { ...options, ...headers })).toMatchObject({
        status: 403,
        code: 'FORBIDDEN',
      });
    }
    expect(await handshake(server, headers)).toBe(403);
  });

  test('only allowed origins are answered', () => expectOnlyAllowedOrigins(server));

  test('no other site can frame a page or embed an answer', async () => {
    expect((await rawRequest(server, '/metrics', { method: 'GET' })).headers).toMatchObject({
      'x-frame-options': 'DENY',
      'cross-origin-resource-policy': 'same-origin',
    });
    const path = `/graphql?query=${encodeURIComponent(VIEWER)}`;
    expect((await rawRequest(server, path, { method: 'GET' })).status).toBe(400);
  });
});

describe('with tokens', () => {
  let admin;
  const revoke = (name) => admin.get(`mutation { revokeToken(name: "${name}") { active } }`);

  /** A socket that has been let in, and the promise of its close code. */
  async function openSocket(client) {
    const sockets = socketsOf(client, { lazy: false, onNonLazyError: () => undefined });
    const closed = new Promise((resolve) => sockets.on('closed', ({ code }) => resolve(code)));
    await new Promise((resolve) => sockets.on('connected', resolve));
    return { sockets, closed };
  }

  test('the first one closes the server, open sockets included', async () => {
    const { closed } = await openSocket(server);
    admin = await server.withNewToken('root', 'ADMIN');
    expect(await rawRequest(server, '/graphql', { ...JSON_QUERY, origin: DASHBOARD })).toMatchObject({
      status: 401,
      code: 'UNAUTHENTICATED',
      headers: { 'www-authenticate': 'Bearer', 'access-control-allow-origin': DASHBOARD },
    });
    expect(await closed).toBe(4401);
    expect(await health()).toMatchObject({ ready: true, tokenRequired: true });
    expect(await admin.get(VIEWER)).toEqual({ name: 'root', role: 'ADMIN' });
  });

  test('only a hash is stored, which is no token', async () => {
    const [row] = await server.sql('SELECT * FROM "Token"');
    expect(row.digest).toBe(createHash('sha256').update(admin.token).digest('hex'));
    expect(JSON.stringify(row)).not.toContain(admin.token.slice(-20));
    for (const wrong of [row.digest, admin.token.slice(0, -1), 'a b', "' OR true --"]) {
      expect(codesOf(await server.as(wrong).send(VIEWER))).toEqual(['UNAUTHENTICATED']);
    }
  });

  test('a proxy in front gets in with a token, and pages need none', async () => {
    const proxied = { host: 'lab.example', origin: 'https://lab.example', 'x-forwarded-for': '192.0.2.1' };
    expect((await rawRequest(admin, '/graphql', { ...JSON_QUERY, ...proxied })).status).toBe(200);
    expect((await rawRequest(server, '/graphql', { ...JSON_QUERY, ...proxied })).status).toBe(401);
    expect(await handshake(server, proxied)).toBe(101);
    for (const path of ['/healthz', '/graphiql']) {
      expect([401, 403]).not.toContain((await rawRequest(server, path, { method: 'GET', ...proxied })).status);
    }
  });

  test('only allowed origins are answered', () => expectOnlyAllowedOrigins(admin));

  test('a stranger is refused before the body is read', async () => {
    const announced = { 'content-type': 'application/json', 'content-length': 30 * 2 ** 20, body: '{' };
    for (const path of ['/graphql', '/uploads']) expect((await rawRequest(server, path, announced)).status).toBe(401);

    const socket = new WebSocket(socketUrl(server), 'graphql-transport-ws').on('error', () => undefined);
    await once(socket, 'open');
    socket.send('x'.repeat(2 ** 20), { fin: false });
    // Cut off, rather than closed for want of a greeting.
    expect(await new Promise((resolve) => socket.on('close', resolve))).toBe(1006);
  });

  test('a revoked token stops at once, also on sockets and in requests under way', async () => {
    const analyst = await admin.withNewToken('leaver', 'ANALYST');
    const file = await analyst.upload('go.obo', 'never read');
    const { id } = await analyst.get(`mutation { importOntology(input: { name: "go", file: "${file}" }) { id } }`);
    const [idle, asking, following] = await Promise.all([1, 2, 3].map(() => openSocket(analyst)));
    const states = following.sockets.iterate({ query: `subscription { importChanged(id: "${id}") { status } }` });
    const nextOf = (iterator) =>
      iterator.next().then(
        ({ value }) => value.data,
        () => undefined,
      );
    expect(await nextOf(states)).toEqual({ importChanged: { status: 'QUEUED' } });
    const waiting = analyst.send(`{ import(id: "${id}", wait: 60) { status } }`).then(
      ({ data }) => data,
      () => undefined,
    );

    expect(await revoke('leaver')).toEqual({ active: false });
    expect(codesOf(await analyst.send(VIEWER))).toEqual(['UNAUTHENTICATED']);
    expect(
      await nextOf(asking.sockets.iterate({ query: 'mutation { createStudy(name: "late") { id } }' })),
    ).toBeUndefined();
    expect(await waiting).toBeUndefined();
    await admin.get(`mutation { cancelImport(id: "${id}") { id } }`);
    expect(await nextOf(states)).toBeUndefined();
    expect(await Promise.all([idle.closed, asking.closed, following.closed])).toEqual([4401, 4401, 4401]);
    expect(await admin.get('{ studies { name } }')).toEqual([]);
  });

  test('a token expires, and the name of an ended one is free again', async () => {
    const create = 'mutation { createToken(name: "guest", days: 2) { secret token { role createdAt expiresAt } } }';
    const { secret, token } = await admin.get(create);
    expect(token.role).toBe('READER');
    expect((Date.parse(token.expiresAt) - Date.parse(token.createdAt)) / 86_400_000).toBeCloseTo(2, 2);
    await expect(admin.get(create)).rejects.toThrow('NAME_TAKEN');
    await server.sql(`UPDATE "Token" SET "expiresAt" = now() - interval '1 second' WHERE name = 'guest'`);
    expect(codesOf(await server.as(secret).send(VIEWER))).toEqual(['UNAUTHENTICATED']);
    expect(await server.as((await admin.get(create)).secret).get(VIEWER)).toEqual({ name: 'guest', role: 'READER' });
    expect(codesOf(await server.as(secret).send(VIEWER))).toEqual(['UNAUTHENTICATED']);
    await expect(revoke('gust')).rejects.toThrow(/NOT_FOUND.*Did you mean "guest"/);
  });

  test('the log says who did what, and holds no token', async () => {
    await admin.send(`query ${admin.token} { dataset(name: "private") { name } nothing }`);
    await admin.send(`query ${admin.token} { dataset(name: "private") { name } }`);
    await admin.fetch(`/healthz?token=${admin.token}`);
    await eventually(() => logLines().at(-1).route === 'healthz');
    const like = (fields) => expect.objectContaining({ level: 'info', time: expect.stringMatching(/Z$/), ...fields });
    expect(logLines()).toEqual(
      expect.arrayContaining([
        like({ caller: 'root', mutation: 'revokeToken', target: 'leaver' }),
        like({ route: 'graphql', status: 400, caller: 'root', errors: ['GRAPHQL_VALIDATION_FAILED'] }),
        like({ route: 'graphql', status: 200, role: 'ADMIN', operation: '[hidden]' }),
        like({ route: 'uploads', status: 401, errors: ['UNAUTHENTICATED'] }),
        like({ route: 'socket', caller: null }),
      ]),
    );
    expect(server.process.output.stderr).not.toMatch(/ontomics_[0-9a-f]|private/);
  });

  test('the metrics count requests, errors and tasks', async () => {
    const read = async () => {
      const lines = (await (await admin.fetch('/metrics')).text()).split('\n').filter((line) => /^\w/.test(line));
      return Object.fromEntries(
        lines.map((line) => line.split(/ (?=\S+$)/)).map(([name, value]) => [name, Number(value)]),
      );
    };
    const before = await read();
    for (let count = 0; count < 3; count++) await server.send(VIEWER);
    const after = await read();
    for (const name of [
      'ontomics_errors_total{code="UNAUTHENTICATED"}',
      'ontomics_request_seconds_count{route="graphql",status="401"}',
    ]) {
      expect(after[name] - before[name]).toBe(3);
    }
    expect(after).toMatchObject({
      'ontomics_tasks{kind="import",status="cancelled"}': 1,
      'ontomics_tasks{kind="run",status="queued"}': 0,
      ontomics_sockets: 0,
    });
    expect(after.ontomics_database_bytes).toBeGreaterThan(1e6);
    expect(after.process_resident_memory_bytes).toBeGreaterThan(1e6);
  });

  test('revoking the last one leaves the server closed', async () => {
    await revoke('guest');
    await revoke('root');
    for (const client of [server, admin]) expect(codesOf(await client.send(VIEWER))).toEqual(['UNAUTHENTICATED']);
  });
});
