// PostgreSQL as an institute runs it, and a data folder that several machines see.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { clusterAccount } from '../../src/store/cluster/clusterAccount.js';
import { findPrograms } from '../../src/store/cluster/findPrograms.js';
import { requireRoot } from '../support/asRoot.js';
import { eventually, runCommand, scratchFolder, startCommand } from '../support/commands.js';
import { clusterIn, pidFile } from '../support/localCluster.js';
import { BY_CLASS, importWorld, plantedValues } from '../support/smallWorld.js';
import { newDatabase, sqlQuery, TestServer } from '../support/TestServer.js';

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop())));

function serve(databaseUrl, args = []) {
  const server = Object.assign(new TestServer(args, { ONTOMICS_THREADS: '1' }), { databaseUrl });
  servers.push(server);
  return server.start();
}

/** It holds both modules that differ between the classes. */
const PLANTED_TERM = 'parent process';
const nameOf = (url) => new URL(url).pathname.slice(1);
const topTerm = async (server) =>
  (
    await server.result(
      'enrichment',
      { source: { groups: BY_CLASS }, annotations: 'world' },
      'terms(first: 1) { nodes { term { name } } }',
    )
  ).terms.nodes[0].term.name;

test('times and values are right whatever zone and formats the database is set to', async () => {
  const url = await newDatabase();
  const settings = [
    `timezone = 'Asia/Kathmandu'`,
    `DateStyle = 'SQL, DMY'`,
    'bytea_output = escape',
    'extra_float_digits = -10',
  ];
  for (const setting of settings) await sqlQuery(url, `ALTER DATABASE ${nameOf(url)} SET ${setting}`);
  const before = Date.now();
  const server = await serve(url);
  await importWorld(server);
  await server.result('quality', { matrix: { dataset: 'planted' } }, 'id');
  const { provenance } = await server.ask(
    'quality',
    { matrix: { dataset: 'planted' } },
    'provenance { startedAt finishedAt }',
  );
  const { createdAt, profiles } = await server.get(
    '{ dataset(name: "planted") { createdAt profiles(labels: ["GENE1"]) { values } } }',
  );
  const [stored] = await server.sql('SELECT extract(epoch FROM "createdAt")::bigint * 1000 AS time FROM "Dataset"');
  const times = [before, ...[createdAt, provenance.startedAt, provenance.finishedAt].map(Date.parse), Date.now()];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(Math.abs(stored.time - Date.parse(createdAt))).toBeLessThanOrEqual(500);
  expect(profiles[0].values).toEqual(plantedValues()[0]);
});

describe('a role with no right to `public` or to the database', () => {
  async function newRole(url, role, schema?) {
    await sqlQuery(url, `REVOKE ALL ON SCHEMA public FROM PUBLIC; REVOKE TEMP ON DATABASE ${nameOf(url)} FROM PUBLIC`);
    await sqlQuery(url, `CREATE ROLE ${role} LOGIN`);
    if (schema) await sqlQuery(url, `CREATE SCHEMA ${schema} AUTHORIZATION ${role}`);
    return url.replace('//ontomics@', `//${role}@`);
  }

  test('keeps a store in its own schema, beside that of another role, and can restore into one', async () => {
    const url = await newDatabase();
    const [liver, kidney] = [await newRole(url, 'liver', 'liver'), await newRole(url, 'kidney', '"Kidney Lab"')];
    await sqlQuery(url, 'ALTER ROLE kidney SET search_path = "Kidney Lab"');
    const [first, second] = await Promise.all([serve(liver), serve(kidney)]);
    await importWorld(first);
    const found = await topTerm(first);
    expect([found, await second.get('{ datasets { name } }')]).toEqual([PLANTED_TERM, []]);

    const backup = join(scratchFolder(), 'liver.backup');
    expect(await runCommand(['backup', backup], { env: { DATABASE_URL: liver } })).toMatchObject({ code: 0 });
    expect(await runCommand(['restore', backup], { env: { DATABASE_URL: kidney } })).toMatchObject({ code: 0 });
    expect(await topTerm(second)).toBe(found);
    await second.result('quality', { matrix: { dataset: 'planted' } }, 'id');
    expect(await second.get('mutation { deleteStudy(name: "trial") { deleted } }')).toEqual({ deleted: true });
    expect(await first.get('{ datasets { name } }')).toEqual([{ name: 'planted' }]);
    const schemas = `SELECT DISTINCT schemaname AS name FROM pg_stat_user_tables ORDER BY 1`;
    expect(await sqlQuery(url, schemas)).toEqual([{ name: 'Kidney Lab' }, { name: 'liver' }]);
  });

  test('is told what to ask for if it has no schema', async () => {
    const env = { DATABASE_URL: await newRole(await newDatabase(), 'homeless') };
    expect((await runCommand(['list', 'datasets'], { env })).stderr).toMatch('CREATE SCHEMA AUTHORIZATION');
  });
});

describe('a server that insists on TLS, with a self-signed certificate', () => {
  // Not in a scratch folder, which the account that runs PostgreSQL may be unable to enter.
  const folder = execFileSync('mktemp', ['-d'], { encoding: 'utf8' }).trim();
  const account = clusterAccount(folder);
  const run = (program, ...args) => execFileSync(program, args, { ...account, cwd: folder, stdio: 'ignore' });
  const postgres = (program, ...args) => run(join(findPrograms(account, null), program), '-D', 'data', ...args);
  const certify = (name) =>
    run(
      'openssl',
      ...`req -x509 -newkey rsa:2048 -nodes -subj /CN=db.invalid -keyout ${name}.key -out ${name}.crt`.split(' '),
    );
  let url;

  beforeAll(async () => {
    if (account.uid) chownSync(folder, account.uid, account.gid);
    postgres('initdb', '-U', 'lab', '--encoding=UTF8', '--no-sync');
    ['data/server', 'other'].forEach(certify);
    writeFileSync(join(folder, 'data/pg_hba.conf'), 'hostssl all all 127.0.0.1/32 trust\n');
    const probe = createServer();
    await once(probe.listen(0, '127.0.0.1'), 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    postgres('pg_ctl', 'start', '-o', `-p ${port} -h 127.0.0.1 -c ssl=on -c unix_socket_directories=`);
    url = `postgresql://lab@127.0.0.1:${port}/postgres`;
  });
  afterAll(() => {
    postgres('pg_ctl', 'stop', '-m', 'immediate');
    rmSync(folder, { recursive: true });
  });

  test('`sslmode=require` serves the API, the worker and subscriptions without a warning', async () => {
    const server = await serve(`${url}?sslmode=require`);
    await importWorld(server);
    expect(await topTerm(server)).toBe(PLANTED_TERM);
    expect(server.process.output.stderr.trim().split('\n')).toEqual([expect.stringMatching(/^Using/)]);
  });

  // As psql does with the same settings.
  test.each([
    ['', { PGSSLMODE: 'require' }, /Backed up/],
    ['?sslmode=verify-ca&sslrootcert=FOLDER/data/server.crt', {}, /Backed up/],
    ['?sslmode=require&sslrootcert=FOLDER/other.crt', {}, /self.signed certificate/],
    ['?sslmode=verify-full', {}, /self.signed certificate/],
    ['?sslmode=verify-full&sslrootcert=FOLDER/data/server.crt', {}, /does not match/],
  ])('"%s" with %j gives %s', async (parameters, variables, outcome) => {
    const env = { DATABASE_URL: url + parameters.replace('FOLDER', folder), ...variables };
    expect((await runCommand(['backup', join(scratchFolder(), 'backup')], { env })).stderr).toMatch(outcome);
  });
});

describe('two machines that share a data folder', () => {
  /** A command on a machine with its own name, processes, shared memory and network, and no sight of the first's socket. */
  function onSecondMachine(folder, ...args) {
    requireRoot();
    const socket = existsSync(pidFile(folder)) && clusterIn(folder).socketFolder;
    const hide = socket ? `mount -t tmpfs -o mode=700 tmpfs ${socket};` : '';
    const prepare = `hostname login2; ip link set lo up; ${hide} "$@"`;
    const wrapper = [
      'unshare',
      ...'--uts --ipc --net --pid --fork --mount-proc --kill-child'.split(' '),
      'sh',
      '-c',
      prepare,
      '-',
    ];
    return startCommand([...args, '--data-dir', folder], { wrapper });
  }
  const list = (folder) => onSecondMachine(folder, 'list', 'datasets').ended;

  test('the second refuses while the first runs, and also when only its PostgreSQL is left; then they take turns', async () => {
    const folder = scratchFolder();
    const server = await serve(undefined, ['--data-dir', folder, '--no-worker']);
    const lock = readFileSync(pidFile(folder), 'utf8');
    const refusal = {
      code: 1,
      stderr: expect.stringMatching(/in use on the machine ".+", and a second machine would corrupt it/),
    };
    expect(await onSecondMachine(folder, 'serve').ended).toMatchObject(refusal);
    await server.crash();
    execFileSync('sh', ['-c', `touch -d yesterday ${folder}/postgres/hosts/*`]);
    expect(await list(folder)).toMatchObject(refusal);
    expect(readFileSync(pidFile(folder), 'utf8')).toBe(lock);

    expect(await runCommand(['list', 'datasets', '--data-dir', folder])).toMatchObject({ code: 0 });
    expect(await list(folder)).toMatchObject({ code: 0 });
    expect(await runCommand(['list', 'datasets', '--data-dir', folder])).toMatchObject({ code: 0 });
  });

  test('after the second has lost power, the first refuses until it is told that this is so', async () => {
    const folder = scratchFolder();
    const { child, output, ended } = onSecondMachine(folder, 'serve', '--no-worker');
    await eventually(() => output.stdout.includes('Ontomics is at')).finally(() => child.kill('SIGKILL'));
    await ended;
    const here = () => runCommand(['list', 'datasets', '--data-dir', folder]);
    const { stderr } = await here();
    expect(stderr).toMatch('"login2"');
    rmSync(/delete (.+)\.$/m.exec(stderr)[1], { recursive: true });
    expect(await here()).toMatchObject({ code: 0 });
  });
});
