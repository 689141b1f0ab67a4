import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS } from '../../src/base/settings.js';
import { runCommand, scratchFile, scratchFolder } from '../support/commands.js';
import { OBO } from '../support/smallWorld.js';
import { TestClient } from '../support/TestClient.js';
import { newDatabase, TestServer } from '../support/TestServer.js';
import { codesOf, sendOverSocket } from '../support/transports.js';

const VIEWER = '{ viewer { name role } }';
const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop())));

function start(args) {
  const server = new TestServer(['--no-worker', ...args]);
  servers.push(server);
  return server.start();
}

test('on any other address than loopback tokens are required from the first start, and the owner needs none', async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const server = await start(['--host', '0.0.0.0', '--data-dir', folder]);
  const token = (...args) => runCommand(['token', ...args, '--data-dir', folder]);
  expect(codesOf(await server.send('mutation { createToken(name: "first") { secret } }'))).toEqual(['UNAUTHENTICATED']);
  expect(await sendOverSocket(server, VIEWER)).toEqual({ closed: 4401 });
  expect((await server.fetch('/healthz')).status).toBe(200);
  expect(server.process.output.stdout).toMatch('Requests need a token');
  expect(statSync(join(folder, 'server.json')).mode & 0o077).toBe(0);

  const analyst = server.as((await token('create', 'pipeline', '--role', 'analyst')).stdout.trim());
  expect(await analyst.get(VIEWER)).toEqual({ name: 'pipeline', role: 'ANALYST' });
  const upload = ['import', 'ontology', scratchFile('go.obo', OBO), '--name', 'go'];
  const [refused, anonymous] = await Promise.all([analyst.command('token', 'list'), server.command(...upload)]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('needs the role admin') });
  expect(anonymous).toMatchObject({ code: 1, stderr: expect.stringContaining('ONTOMICS_TOKEN') });

  expect((await token('clear', '--yes')).stdout).toMatch('Deleted 1 token.');
  for (const client of [server, analyst]) expect(codesOf(await client.send(VIEWER))).toEqual(['UNAUTHENTICATED']);
});

test('whoever has DATABASE_URL manages the tokens of a running server', async () => {
  const server = await start([]);
  const token = (...args) => runCommand(['token', ...args], { env: { DATABASE_URL: server.databaseUrl } });
  const reader = server.as((await token('create', 'wall')).stdout.trim());
  expect(await reader.get(VIEWER)).toEqual({ name: 'wall', role: 'READER' });
  await token('revoke', 'wall');
  for (const client of [server, reader]) expect(codesOf(await client.send(VIEWER))).toEqual(['UNAUTHENTICATED']);
  const [list, unconfirmed] = await Promise.all([token('list'), token('clear')]);
  expect(list.stdout).toMatch(/^wall +reader +revoked/m);
  expect(unconfirmed).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was deleted') });
  await token('clear', '--yes');
  expect(await server.get(VIEWER)).toEqual({ name: null, role: 'ADMIN' });
});

test('the server that a command starts for itself lets nobody else in', async () => {
  const script = `
    const { connect } = await import('./dist/cli/connect.js');
    const { client } = await connect({});
    console.log(JSON.stringify({ url: client.url, own: await client.request('{ viewer { role } }') }));`;
  const env = { ...process.env, DATABASE_URL: await newDatabase(), ONTOMICS_URL: '' };
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], { env });
  try {
    const { url, own } = JSON.parse(await once(child.stdout, 'data'));
    expect(own).toEqual({ viewer: { role: 'ADMIN' } });
    expect(codesOf(await new TestClient(url).send(VIEWER))).toEqual(['UNAUTHENTICATED']);
  } finally {
    child.kill();
  }
});

describe('settings', () => {
  test('every wrong one is named at the start, and no secret is repeated', async () => {
    const env = {
      ONTOMICS_THREADS: 'many',
      ONTOMICS_MAX_DEPTH: '0',
      ONTOMICS_ALLOWED_ORIGINS: '*',
      ONTOMICS_LOG_LEVEL: 'loud',
      ONTOMICS_MAX_ALIASE: '5',
      DATABASE_URL: 'mysql://me:hunter2@localhost/lab',
      ONTOMICS_TOKEN: 'hunter2 hunter2',
    };
    const { code, stderr } = await runCommand(['serve', '--port', '0', '--data-dir', scratchFolder()], { env });
    expect(code).toBe(1);
    expect(Object.keys(env).filter((variable) => !stderr.includes(variable))).toEqual([]);
    expect(stderr).toMatch('Did you mean ONTOMICS_MAX_ALIASES?');
    expect(stderr).not.toMatch(/hunter2|\n +at /);
  });

  test.each([
    ['postgresql://me:p%2Fss@db:5432/lab?sslmode=require', true],
    ['postgres://me@/lab?host=/run/postgresql', true],
    ['postgresql:///lab', true],
    ['postgresql://me:pa/ss@db/lab', false],
    ['postgresql://me:12/34@db/lab', false],
    ['postgresql://me:12#34@db/lab', false],
  ])('%s is a database’s address: %s', (address, isValid) => {
    expect(SETTINGS.databaseUrl.parse(address)).toBe(isValid ? address : undefined);
  });

  test('the manual lists each, and the program reads no other', () => {
    const known = Object.values(SETTINGS).map(({ variable }) => variable);
    expect(readFileSync('docs/settings.md', 'utf8').match(/(?<=^\| `)[A-Z_]+/gm)).toEqual(known);
    const sources = readdirSync('src', { recursive: true }).filter((path) => /(?<!generated.*)\.tsx?$/.test(path));
    const named = sources.flatMap((path) => readFileSync(`src/${path}`, 'utf8').match(/\bONTOMICS_[A-Z_]+/g) ?? []);
    expect(named.filter((variable) => !known.includes(variable))).toEqual([]);
  });
});
