import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, openSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createListener } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { peerAccount } from '../../src/api/access/peerAccount.js';
import { Visitor } from '../browser/Visitor.js';
import { NOBODY, startAs, startTunnel } from '../support/asRoot.js';
import { eventually, runCommand, scratchFolder } from '../support/commands.js';
import { importTable } from '../support/smallWorld.js';
import { TestClient } from '../support/TestClient.js';
import { newDatabase, TestServer } from '../support/TestServer.js';
import { codesOf, rawRequest, sendOverSocket } from '../support/transports.js';

const VIEWER = '{ viewer { role } }';
const ADMIN = { role: 'ADMIN' };
const keyIn = (output) => /\/#key=(\w+)/.exec(output)?.[1];

describe('a server without tokens', () => {
  const server = new TestServer([], { ONTOMICS_THREADS: '1' });
  let tunnel, stranger, key, download;
  beforeAll(async () => {
    await importTable(await server.start(), 'private');
    key = keyIn(server.process.output.stdout);
    download = (await server.get('{ dataset(name: "private") { downloads { url } } }')).downloads[0].url;
    tunnel = await startTunnel(NOBODY, server.url);
    stranger = new TestClient(tunnel.url);
  });
  afterAll(async () => {
    tunnel?.close();
    await server.stop();
  });

  const statusesOf = async (client) => {
    const query = { 'content-type': 'application/json', body: JSON.stringify({ query: VIEWER }) };
    const answers = await Promise.all([
      rawRequest(client, '/graphql', query),
      rawRequest(client, '/uploads', { body: 'text' }),
      rawRequest(client, download, { method: 'GET' }),
      rawRequest(client, '/metrics', { method: 'GET' }),
    ]);
    return [...answers.map(({ status }) => status), (await sendOverSocket(client, VIEWER)).closed];
  };
  const [ADMITTED, REFUSED] = [
    [200, 201, 200, 200, undefined],
    [401, 401, 401, 401, 4401],
  ];

  test('refuses another account on HTTP, uploads, downloads, metrics and sockets', async () => {
    expect(await statusesOf(stranger)).toEqual(REFUSED);
    expect(await statusesOf(stranger.as(`${key}0`))).toEqual(REFUSED);
    await expect(stranger.get('mutation { deleteDataset(name: "private") { deleted } }')).rejects.toThrow(
      /UNAUTHENTICATED.*link that `ontomics serve` last printed/,
    );
    expect(await server.get('{ datasets { name } }')).toEqual([{ name: 'private' }]);
    expect(await (await stranger.fetch('/healthz')).json()).toMatchObject({ ready: true, tokenRequired: true });
  });

  test('lets in its own account, also from curl, from an IPv6 socket, and on many connections at once', async () => {
    expect(await statusesOf(server)).toEqual(ADMITTED);
    const curl = (options) => promisify(execFile)('curl', ['-s', '--noproxy', '*', server.url + download], options);
    expect((await curl({})).stdout).toMatch('GENE1');
    expect((await curl({ uid: NOBODY, cwd: '/' })).stdout).toMatch('UNAUTHENTICATED');
    const mapped = await startTunnel(0, server.url, '::ffff:127.0.0.1');
    expect(await new TestClient(mapped.url).get(VIEWER).finally(mapped.close)).toEqual(ADMIN);
    const answers = await Promise.all(
      Array.from({ length: 200 }, () => rawRequest(server, download, { method: 'HEAD' })),
    );
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  });

  test('lets in whoever has the key of its link', async () => {
    expect(await statusesOf(stranger.as(key))).toEqual(ADMITTED);
    expect(await stranger.as(key).output('list', 'datasets')).toMatch('private');
  });

  describe('in a browser, through the tunnel of another account', () => {
    let visitor;
    beforeEach(() => (visitor = new Visitor(stranger)).arrive());
    afterEach(() => visitor.leave());

    async function expectGraphiqlToAnswer(fragment) {
      await visitor.page.goto(`${tunnel.url}/graphiql#${new URLSearchParams({ query: VIEWER, ...fragment })}`);
      await visitor.page.getByText('viewer').first().waitFor();
      await visitor.page
        .getByRole('button', { name: /^(Run|Execute)/ })
        .first()
        .click();
      await visitor.see('"ADMIN"');
      expect([visitor.page.url().includes(key), visitor.problems]).toEqual([false, []]);
    }

    test('the link leads on from the sign-in form, leaves the address, and serves GraphiQL too', async () => {
      await visitor.open('/');
      await visitor.see('open the link that “ontomics serve” last printed');
      await visitor.page.goto(`${tunnel.url}/#key=${key}`);
      await visitor.page.getByRole('link', { name: 'private' }).first().waitFor();
      expect(visitor.page.url()).toBe(`${tunnel.url}/`);
      await expectGraphiqlToAnswer({});
    });

    test('the key opens any page of the dashboard', async () => {
      await visitor.page.goto(`${tunnel.url}/datasets/private#key=${key}`);
      await visitor.page.getByRole('heading', { name: 'private' }).waitFor();
      expect([visitor.page.url(), visitor.problems]).toEqual([`${tunnel.url}/datasets/private`, []]);
    });

    test('the key opens GraphiQL', () => expectGraphiqlToAnswer({ key }));
  });

  test('the key ends with the first token', async () => {
    const admin = await server.withNewToken('admin', 'ADMIN');
    expect(await statusesOf(stranger.as(key))).toEqual(REFUSED);
    expect(await stranger.as(admin.token).get(VIEWER)).toEqual(ADMIN);
  });
});

test('the owner is the account that runs the server, so a user’s server refuses root', async () => {
  // The program may lie where that user cannot read, so it changes its account once it has started.
  const becomeNobody = `process.on('SIGUSR2',()=>{process.seteuid(${NOBODY});console.log('Changed')})`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(becomeNobody)}` };
  const server = await new TestServer(['--no-worker'], env).start();
  const tunnel = await startTunnel(NOBODY, server.url);
  try {
    server.process.child.kill('SIGUSR2');
    await eventually(() => server.process.output.stdout.includes('Changed'));
    expect(await new TestClient(tunnel.url).get(VIEWER)).toEqual(ADMIN);
    expect(codesOf(await server.send(VIEWER))).toEqual(['UNAUTHENTICATED']);
  } finally {
    tunnel.close();
    await server.stop();
  }
});

test.each(['127.0.0.1', '::1'])(
  'a connection to %s that its program has closed is not taken for root’s',
  async (host) => {
    const listener = createListener({ allowHalfOpen: true });
    await once(listener.listen(0, host), 'listening');
    const accountAfter = async (ending) => {
      const accepted = once(listener, 'connection');
      const { child } = await startAs(
        NOBODY,
        `const socket = net.connect(${listener.address().port}, '${host}', () => { ${ending} });`,
      );
      const [socket] = await accepted;
      return peerAccount(socket).finally(() => child.kill() && socket.destroy());
    };
    try {
      expect(await accountAfter(`console.log('open')`)).toBe(NOBODY);
      expect(await accountAfter(`socket.destroy().on('close', () => console.log('closed'))`)).toBeNull();
    } finally {
      listener.close();
    }
  },
);

test('a file that takes the printed link is closed to other accounts', async () => {
  const path = join(scratchFolder(), 'serve.log');
  const output = openSync(path, 'w');
  chmodSync(path, 0o644);
  const env = { ...process.env, DATABASE_URL: await newDatabase() };
  const args = ['dist/cli/main.js', 'serve', '--port', '0', '--no-worker'];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', output, output] });
  try {
    await eventually(() => keyIn(readFileSync(path, 'utf8')));
    expect(statSync(path).mode & 0o777).toBe(0o600);
  } finally {
    child.kill();
    await once(child, 'exit');
  }
});

test('a command sends nothing to whoever has taken the port of a killed server', async () => {
  const folder = scratchFolder();
  const server = await new TestServer(['--no-worker', '--data-dir', folder]).start();
  const health = await (await server.fetch('/healthz?challenge=earlier')).text();
  await server.crash();
  const asked = [];
  const successor = createServer((request, response) => asked.push(request.url.split('?')[0]) && response.end(health));
  await once(successor.listen(new URL(server.url).port, '127.0.0.1'), 'listening');
  const { code } = await runCommand(['list', 'datasets', '--data-dir', folder]).finally(() => successor.close());
  expect([code, asked]).toEqual([0, ['/healthz']]);
});
