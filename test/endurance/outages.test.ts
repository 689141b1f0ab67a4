import { once } from 'node:events';
import { request } from 'node:http';
import { eventually, scratchFolder } from '../support/commands.js';
import { holdLock } from '../support/holdLock.js';
import { clusterIn, crashCluster } from '../support/localCluster.js';
import { endless, GENES, importWorld, matrixText, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { storeContents } from '../support/storeContents.js';
import { sqlQuery, TestServer } from '../support/TestServer.js';
import { TestWorker } from '../support/TestWorker.js';

// These tests mostly wait, each on a store of its own.
async function withLab(work) {
  const folder = scratchFolder();
  const api = await new TestServer(['--no-worker', '--data-dir', folder]).start();
  const { url } = clusterIn(folder);
  const workers = [];
  const startWorker = () => workers[workers.push(new TestWorker(url)) - 1].start();
  try {
    await work({ folder, api, url, startWorker, sql: (text) => sqlQuery(url, text) });
  } finally {
    await Promise.all(workers.map((worker) => worker.crash()));
    await api.stop();
  }
}

test.concurrent(
  'a dead worker’s run is returned after 15 seconds of silence, but not one whose database was away',
  () =>
    withLab(async ({ folder, api, startWorker, sql }) => {
      const worker = await startWorker();
      await importWorld(api);
      await api.ask('biclustering', endless(1));
      const run = async () =>
        (
          await sql(
            `SELECT status, attempt, losses, progress, "heartbeatAt", "startedAt" FROM "Task" WHERE kind = 'RUN'`,
          )
        )[0];
      await eventually(async () => (await run()).progress > 0, 120);
      const other = await startWorker();

      await api.crash();
      crashCluster(folder);
      const lastPossibleBeat = Date.now();
      await eventually(async () => (await fetch(other.healthUrl)).status === 503);
      const isSilenceLongEnough = () => Date.now() - lastPossibleBeat > 16_000;
      await eventually(isSilenceLongEnough);
      await api.start();
      await eventually(async () => (await fetch(other.healthUrl)).ok);
      // Each sweep ends by deleting expired uploads, and only a worker's second one takes work back.
      for (let sweep = 0; sweep < 4; sweep++) {
        await sql(`INSERT INTO "Upload" (id, name, "createdAt") VALUES ('expired', 'expired', '2000-01-01')`);
        await eventually(async () => (await sql(`SELECT FROM "Upload" WHERE id = 'expired'`)).length === 0);
      }
      expect(await run()).toMatchObject({ status: 'RUNNING', attempt: 1, losses: 0 });

      await worker.crash();
      const { heartbeatAt } = await run();
      await eventually(async () => (await run()).attempt === 2, 120);
      const silence = ((await run()).startedAt - heartbeatAt) / 1000;
      expect(silence).toBeGreaterThan(15);
      expect(silence).toBeLessThan(30);
    }),
);

test.concurrent('kill -9 in mid-upload, mid-claim and mid-import leaves nothing behind', () =>
  withLab(async ({ folder, api, url, startWorker, sql }) => {
    const rowsOnly = async () =>
      Object.entries(await storeContents(url)).filter(([name, value]) => value && !name.endsWith('_seq'));
    const samples = SAMPLES.map(({ name }) => name);
    const input = {
      name: 'cut',
      study: 'cut',
      values: 'LOG',
      files: [await api.upload('m.tsv', matrixText(GENES, samples, plantedValues()))],
    };
    const { id } = await api.get('mutation ($input: DatasetImportInput!) { importDataset(input: $input) { id } }', {
      input,
    });

    const claim = await holdLock(url, 'SELECT FROM "Task" FOR UPDATE');
    await (await Promise.all([startWorker(), claim.awaitBlocked()]))[0].crash();
    await sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event_type = 'Lock'`);
    await claim.release();
    expect(await sql('SELECT locked_at IS NOT NULL AS locked FROM graphile_worker.jobs')).toEqual([{ locked: true }]);

    const lastWrite = await holdLock(url, 'LOCK "Import" IN SHARE MODE');
    const [worker] = await Promise.all([startWorker(), lastWrite.awaitBlocked()]);
    const upload = request(`${api.url}/uploads?name=half.tsv`, { method: 'POST' });
    const cutOff = once(upload, 'error');
    upload.write(Buffer.alloc(3 * 2 ** 20, 'x'));
    await eventually(async () => (await sql('SELECT FROM "UploadChunk"')).length > 1);
    await Promise.all([worker.crash(), api.crash(), cutOff]);
    crashCluster(folder);

    await api.start();
    await api.get(`mutation { cancelImport(id: "${id}") { id } }`);
    await sql(`UPDATE "Upload" SET "createdAt" = "createdAt" - interval '1 day'`);
    await startWorker();
    await eventually(
      async () => (await sql('SELECT FROM "Upload" UNION ALL SELECT FROM graphile_worker.jobs')).length === 0,
    );
    expect((await rowsOnly()).map(([name]) => name).sort()).toEqual(['Import', 'Task']);
  }),
);
