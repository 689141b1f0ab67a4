import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, runCommand, scratchFile, scratchFolder } from '../support/commands.js';
import { BY_CLASS, importWorld, PLANTED, range } from '../support/smallWorld.js';
import { newDatabase, sqlQuery, TestServer } from '../support/TestServer.js';

const pidFile = (folder) => join(folder, 'postgres/data/postmaster.pid');

describe('a server on a data folder', () => {
  // Longer than any socket's path may be.
  const folder = join(scratchFolder(), 'a folder with a long name '.repeat(5));
  const server = new TestServer(['--data-dir', folder]);
  const slow = (seed) => ({ matrix: PLANTED, algorithm: 'SMOB', count: 40, seed });
  const BICLUSTERS = 'biclusters { nodes { msa volume } }';
  const interruptOnceRunning = async (input, interrupt) => {
    await eventually(async () => (await server.ask('biclustering', input, 'progress')).progress > 0.05);
    await interrupt();
    await server.start();
  };
  beforeAll(async () => importWorld(await server.start()));
  afterAll(() => server.stop());

  test('stops its cluster, and after a restart computes nothing again', async () => {
    const ask = (args) =>
      server.ask(
        'enrichment',
        { source: { groups: BY_CLASS }, annotations: 'world' },
        'id status provenance { attempts finishedAt }',
        args,
      );
    const before = await ask('wait: 60');
    expect((await server.stop('SIGINT')).code).toBe(0);
    expect(existsSync(pidFile(folder))).toBe(false);
    await server.start();
    expect(await ask('')).toEqual({ ...before, status: 'SUCCEEDED' });
  });

  test.each([
    ['SIGTERM', 1, () => server.stop('SIGTERM')],
    ['kill -9 of the API', 2, () => server.stop('SIGKILL')],
    ['kill -9 of the API and its worker', 3, () => server.crash()],
  ])('finishes a run that %s cut off, with the result of an undisturbed one', async (_, seed, interrupt) => {
    await interruptOnceRunning(slow(seed), interrupt);
    const resumed = await server.result('biclustering', slow(seed), BICLUSTERS);
    const { id, provenance } = await server.ask('biclustering', slow(seed), 'id provenance { attempts }');
    expect(provenance.attempts).toBe(2);
    await server.get(`mutation { deleteRun(id: "${id}") }`);
    expect(await server.result('biclustering', slow(seed), BICLUSTERS)).toEqual(resumed);
  });

  test('is used by commands on its folder, and is the only server there', async () => {
    const listed = await runCommand(['list', 'datasets', '--data-dir', folder]);
    expect(listed).toMatchObject({
      stdout: expect.stringContaining('planted'),
      stderr: expect.stringContaining(`through the server at ${server.url}`),
    });
    expect((await runCommand(['serve', '--port', '0', '--data-dir', folder])).stderr).toMatch(
      'A server is already running',
    );
  });

  test('keeps its cluster private and durable', async () => {
    const [, , , , socketFolder, listening] = readFileSync(pidFile(folder), 'utf8').split('\n');
    expect(listening).toBe('');
    const url = `postgresql://ontomics@localhost:5432/postgres?sslmode=disable&host=${socketFolder}`;
    expect(await sqlQuery(url, 'SHOW fsync')).toEqual([{ fsync: 'on' }]);
  });
});

test('commands without a server share a new store, finish what they start, and leave nothing running', async () => {
  const folder = scratchFolder();
  const command = (args, input?) => runCommand([...args, '--data-dir', folder], { input });
  const matrix = scratchFile('m.tsv', 'id\ta\tb\tc\ng\t1\t2\t4\nh\t3\t2\t1\n');
  const imports = await Promise.all(
    range(3).map((number) => command(['import', 'dataset', matrix, '--name', `d${number}`, '--values', 'log'])),
  );
  expect(imports.map(({ code, stderr }) => [code, stderr.split('\n')[0]])).toEqual(
    range(3).map(() => [0, `Using the local store in ${folder}.`]),
  );
  const status = async () =>
    JSON.parse((await command(['query', '-'], '{ quality(input: { matrix: { dataset: "d2" } }) { status } }')).stdout)
      .data.quality.status;
  expect([await status(), await status()]).toEqual(['QUEUED', 'SUCCEEDED']);
  expect(existsSync(pidFile(folder))).toBe(false);
});

test('a store from a later version is refused untouched', async () => {
  const env = { DATABASE_URL: await newDatabase() };
  await runCommand(['list', 'datasets'], { env });
  await sqlQuery(
    env.DATABASE_URL,
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', 'x', 'later', now())`,
  );
  expect(await runCommand(['list', 'datasets'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not know (later)'),
  });
});

test('a database that cannot be reached is named without its password', async () => {
  const { code, stderr } = await runCommand(['list', 'datasets'], {
    env: { DATABASE_URL: `postgresql://me:secret@localhost/lab?host=${scratchFolder()}` },
  });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/postgresql:\/\/localhost\/lab.*Cannot connect to PostgreSQL/s),
  ]);
  expect(stderr).not.toMatch('secret');
});

test('only loopback is served', async () => {
  expect((await runCommand(['serve', '--host', '0.0.0.0', '--data-dir', scratchFolder()])).stderr).toMatch(
    'must be a loopback address',
  );
});
