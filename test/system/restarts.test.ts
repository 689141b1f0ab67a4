import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, runCommand, scratchFile, scratchFolder } from '../support/commands.js';
import { clusterIn, crashCluster, pidFile } from '../support/localCluster.js';
import { BY_CLASS, importWorld, PLANTED, range } from '../support/smallWorld.js';
import { sqlQuery, TestServer } from '../support/TestServer.js';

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
  const crashEverything = async () => {
    await server.crash();
    // Spares the wait for the heartbeat to grow old.
    await sqlQuery(clusterIn(folder).url, `UPDATE "Task" SET "heartbeatAt" = '2000-01-01'`);
    crashCluster(folder);
    // After a reboot, the dead server's id may be any other program's.
    const { socketFolder } = clusterIn(folder);
    for (const lock of [pidFile(folder), join(socketFolder, '.s.PGSQL.5432.lock')]) {
      writeFileSync(lock, readFileSync(lock, 'utf8').replace(/^\d+/, String(process.pid)));
    }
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
    ['kill -9 of the API, its worker and PostgreSQL', 3, crashEverything],
  ])('finishes a run that %s cut off, with the result of an undisturbed one', async (_, seed, interrupt) => {
    await interruptOnceRunning(slow(seed), interrupt);
    const resumed = await server.result('biclustering', slow(seed), BICLUSTERS);
    const { id, provenance } = await server.ask('biclustering', slow(seed), 'id provenance { attempts }');
    expect(provenance.attempts).toBe(2);
    await server.get(`mutation { deleteRun(id: "${id}") }`);
    expect(await server.result('biclustering', slow(seed), BICLUSTERS)).toEqual(resumed);
  });

  test('starts its cluster again when that is killed under it, and a waiting command gets its result', async () => {
    const command = server.command(
      ...'run biclustering --dataset planted --algorithm smob --count 40 --seed 4'.split(' '),
    );
    await eventually(
      async () => (await server.ask('biclustering', slow(4), 'progress', 'start: false'))?.progress > 0.05,
    );
    crashCluster(folder);
    expect(await command).toMatchObject({ code: 0, stdout: expect.stringContaining('Found 40 biclusters') });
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
    const { socketFolder, listensOn, url } = clusterIn(folder);
    expect([listensOn, statSync(socketFolder).mode & 0o777]).toEqual(['', 0o700]);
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

test('a database that is not UTF-8 is refused, with the cure', async () => {
  await sqlQuery(process.env.ONTOMICS_TEST_CLUSTER, `CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`);
  const env = { DATABASE_URL: process.env.ONTOMICS_TEST_CLUSTER.replace('/postgres?', '/latin?') };
  expect((await runCommand(['worker'], { env })).stderr).toMatch(
    /needs a UTF-8 database; this one is LATIN1.*createdb/,
  );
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
