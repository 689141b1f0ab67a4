import { eventually } from '../support/commands.js';
import { holdLock } from '../support/holdLock.js';
import { BY_CLASS, endless, importWorld, PLANTED, range } from '../support/smallWorld.js';
import { TestServer } from '../support/TestServer.js';
import { TestWorker } from '../support/TestWorker.js';

const server = new TestServer(['--no-worker']);
const workers = [];
const startWorker = (env?) => workers[workers.push(new TestWorker(server.databaseUrl, env)) - 1].start();

const state = async (id) => {
  const fields = 'status progress error { code message retryable } provenance { attempts }';
  const { provenance, ...run } = await server.get(`{ run(id: "${id}") { ${fields} } }`);
  return { ...run, ...provenance };
};
const startEndless = async (seed) => (await server.ask('biclustering', endless(seed))).id;
const awaitAttempt = (id, attempt) =>
  eventually(async () => {
    const { status, attempts } = await state(id);
    return status === 'RUNNING' && attempts === attempt;
  }, 120);
const key = (id) => id.split('_')[1];
/** Stands in for the wait until a dead worker's heartbeats are old; test/endurance really waits. */
const ageHeartbeats = () =>
  server.sql(`UPDATE "Task" SET "heartbeatAt" = now() - interval '1 minute' WHERE status = 'RUNNING'`);

beforeAll(async () => {
  await server.start();
  await startWorker();
  await importWorld(server);
  await workers.pop().stop();
});
afterEach(async () => {
  await Promise.all(workers.splice(0).map((worker) => worker.crash()));
  await server.sql(`UPDATE "Task" SET status = 'CANCELLED' WHERE status IN ('QUEUED', 'RUNNING')`);
});
afterAll(() => server.stop());

test('one slot does one long run at a time, lets a short run pass, and is freed by a cancel in another process', async () => {
  const long = [];
  for (const seed of range(3)) long.push(await startEndless(seed));
  const statuses = async () => (await Promise.all(long.map(state))).map(({ status }) => status);
  expect(await statuses()).toEqual(['QUEUED', 'QUEUED', 'QUEUED']);

  const worker = await startWorker();
  await eventually(async () => (await state(long[0])).progress > 0, 120);
  const [computing] = worker.taskProcesses();
  await server.result('quality', { matrix: PLANTED }, '__typename');
  expect(await statuses()).toEqual(['RUNNING', 'QUEUED', 'QUEUED']);
  expect((await fetch(worker.healthUrl)).status).toBe(200);

  await server.get(`mutation { cancelRun(id: "${long[0]}") { id } }`);
  await awaitAttempt(long[1], 1);
  expect(worker.taskProcesses()).not.toContain(computing);

  // As a service manager does, to the whole group.
  worker.signalAll('SIGTERM');
  expect((await worker.process.ended).code).toBe(0);
  expect(await statuses()).toEqual(['CANCELLED', 'QUEUED', 'QUEUED']);
  expect(await server.sql('SELECT losses, crashes FROM "Task" WHERE id = $1', [key(long[1])])).toEqual([
    { losses: 0, crashes: 0 },
  ]);
});

test('two single-slot workers both do parts of one gene selection, which stays one run with one attempt', async () => {
  const pair = await Promise.all(range(2).map(() => startWorker({ ONTOMICS_LOG_LEVEL: 'info' })));
  const input = { groups: BY_CLASS, annotations: 'world' };
  await server.result('geneSelection', input, '__typename');
  const { id, provenance } = await server.ask('geneSelection', input, 'id provenance { attempts }');
  expect(provenance.attempts).toBe(1);
  for (const worker of pair) {
    const events = (await worker.stop()).stderr.match(/^\{.*/gm).map((line) => JSON.parse(line));
    expect(events).toContainEqual(
      expect.objectContaining({ kind: 'PART', partOf: Number(key(id)), ending: 'succeeded' }),
    );
  }
});

test('a run whose process keeps dying fails with the reason, and its neighbour never notices', async () => {
  const worker = await startWorker({ ONTOMICS_SLOTS: '2' });
  const neighbour = await startEndless(10);
  const spared = await eventually(() => worker.taskProcesses()[0]);
  const doomed = await startEndless(11);
  for (const attempt of range(3, 1)) {
    await awaitAttempt(doomed, attempt);
    process.kill(await eventually(() => worker.taskProcesses().find((pid) => pid !== spared)), 'SIGKILL');
  }
  expect(await eventually(async () => (await state(doomed)).error)).toEqual({
    code: 'WORKER_LOST',
    message: expect.stringMatching(/^Its process died 3 times \(SIGKILL\), most likely for lack of memory\./),
    retryable: true,
  });
  expect(await state(neighbour)).toMatchObject({ status: 'RUNNING', attempts: 1 });
});

test('runs that died together are kept apart, so that only the one that keeps killing its worker fails', async () => {
  const [guilty, innocent] = [await startEndless(20), await startEndless(21)];
  await server.sql(
    'UPDATE "Task" SET losses = CASE id WHEN $1 THEN 3 ELSE 1 END WHERE id IN ($1, $2)',
    [guilty, innocent].map(key),
  );
  let worker = await startWorker({ ONTOMICS_SLOTS: '3' });
  const dieAndRestart = async () => {
    // Its task processes hold its output open, so this also shows that they end with it.
    await worker.stop('SIGKILL');
    await ageHeartbeats();
    worker = await startWorker({ ONTOMICS_SLOTS: '3' });
  };
  await Promise.all([awaitAttempt(guilty, 1), awaitAttempt(innocent, 1)]);
  await dieAndRestart();

  await awaitAttempt(guilty, 2);
  await awaitAttempt(await startEndless(22), 1);
  expect(await state(innocent)).toMatchObject({ status: 'QUEUED', attempts: 1 });
  await dieAndRestart();

  await awaitAttempt(innocent, 2);
  expect(await eventually(async () => (await state(guilty)).error)).toMatchObject({
    code: 'WORKER_LOST',
    message: expect.stringContaining('Its worker died 5 times'),
  });
});

test('a worker that is paused in the middle of writing loses its locks, and cannot write when it wakes', async () => {
  const input = { matrix: PLANTED, algorithm: 'SMOB', count: 2 };
  const lock = await holdLock(server.databaseUrl, 'LOCK "Bicluster" IN SHARE MODE');
  const late = await startWorker();
  const { id } = await server.ask('biclustering', input);
  await lock.awaitBlocked();
  late.signalAll('SIGSTOP');
  await lock.release();

  const other = await startWorker();
  await ageHeartbeats();
  const stored = () =>
    server.ask('biclustering', input, 'provenance { attempts finishedAt } result { biclusters { totalCount } }');
  await eventually(async () => (await state(id)).status === 'SUCCEEDED', 120);
  const before = await stored();
  expect(before).toMatchObject({ provenance: { attempts: 2 }, result: { biclusters: { totalCount: 2 } } });

  await other.stop();
  late.signalAll('SIGCONT');
  await server.result('biclustering', { ...input, seed: 2 }, '__typename');
  expect(await stored()).toEqual(before);
});

test('a worker hands back its run, and takes no more, once a later version has migrated the store', async () => {
  const worker = await startWorker();
  const id = await startEndless(40);
  await awaitAttempt(id, 1);
  await server.sql(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('later', '', 'later', now())`,
  );
  try {
    await eventually(async () => (await state(id)).status === 'QUEUED');
    expect(worker.process.output.stderr).toMatch(/does not know \(later\).*takes no more work/);
    expect((await fetch(worker.healthUrl)).status).toBe(503);
  } finally {
    await server.sql(`DELETE FROM _prisma_migrations WHERE id = 'later'`);
  }
  await startWorker();
  await awaitAttempt(id, 2);
});
