import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../src/methods/Random.js';
import { eventually, scratchFolder } from '../support/commands.js';
import { holdLock } from '../support/holdLock.js';
import { awaitDatabase, clusterIn, crashCluster } from '../support/localCluster.js';
import { BY_CLASS, importWorld, matrixText, PLANTED, range } from '../support/smallWorld.js';
import { sqlQuery, TestServer } from '../support/TestServer.js';
import { TestWorker } from '../support/TestWorker.js';

/** CHAOS_SEED gives other moments and another order of deaths. */
const random = new Random(Number(process.env.CHAOS_SEED ?? 1));

const BICLUSTERS = 'biclusters { nodes { msa volume } }';
const FORESTS = 'subsets { geneCount classification { predictions { nodes { probabilities } } } }';
/** Five runs, the first three of which last long enough to be struck. */
const batch = (number) => [
  ...range(3, 3 * number).map((seed) => [
    'biclustering',
    { matrix: PLANTED, algorithm: 'SMOB', count: 4, seed },
    BICLUSTERS,
  ]),
  [
    'geneSelection',
    { groups: BY_CLASS, annotations: 'world', randomSets: 1, training: { evaluation: 'HOLDOUT', seed: number } },
    FORESTS,
  ],
  [
    'differentialExpression',
    { groups: { ...BY_CLASS, matrix: { ...PLANTED, topVariable: 100 + number } } },
    'tests(first: 240) { nodes { statistic pValue { p } } }',
  ],
];
const RUNS = range(10).flatMap(batch);

const TABLE = matrixText(
  range(10_000).map((row) => `row${row}`),
  range(30).map((column) => `s${column}`),
  range(10_000).map((row) => range(30).map((column) => ((row + 1) * (column + 7)) % 1009)),
);
const DATASETS = `
  SELECT name, digest,
         (SELECT count(*)::int FROM "DatasetRow" WHERE "datasetId" = d.id) AS rows,
         (SELECT count(*)::int FROM "Sample" WHERE "datasetId" = d.id) AS samples,
         (SELECT md5(string_agg("values", '' ORDER BY position)) FROM "MatrixBlock" WHERE "datasetId" = d.id) AS blocks
  FROM "Dataset" d WHERE name <> 'planted'`;

/** Has the database note every end of a run or an import, in the transaction that ends it. */
const NOTE_ENDINGS = `
  CREATE TABLE endings (id int, status text);
  CREATE FUNCTION note_ending() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO endings VALUES (NEW.id, NEW.status); RETURN NULL; END';
  CREATE TRIGGER ended AFTER UPDATE OF status ON "Task" FOR EACH ROW
    WHEN (NEW.status NOT IN ('QUEUED', 'RUNNING') AND NEW."parentId" IS NULL) EXECUTE FUNCTION note_ending()`;

const folder = scratchFolder();
const api = new TestServer(['--no-worker', '--data-dir', folder]);
const calm = new TestServer([], { ONTOMICS_THREADS: '1' });
const workers = [];
let url;

const sql = (text, values?) => sqlQuery(url, text, values);
const tasks = async (condition) =>
  (await sql(`SELECT id FROM "Task" WHERE ${condition} ORDER BY id`)).map(({ id }) => id);
/** As a client does that finds the server away. */
const persistently = (ask) => eventually(() => ask().catch(() => null), 600);

const acknowledged = [];
let importCount = 0;
async function startImport() {
  // A request whose answer was lost may have gone through, so each try has a new name.
  const input = { name: `table-${importCount++}`, values: 'LINEAR', files: [await api.upload('table.tsv', TABLE)] };
  await api.get('mutation ($input: DatasetImportInput!) { importDataset(input: $input) { id } }', { input });
  return acknowledged.push(input.name);
}

async function submit(number) {
  for (const [analysis, input] of batch(number)) await persistently(() => api.ask(analysis, input));
  await persistently(startImport);
}

let paused = null;
function awakeWorker() {
  const awake = workers.filter((worker) => worker !== paused);
  return awake[random.integer(awake.length)];
}
async function restartWorker(kill) {
  const worker = awakeWorker();
  await kill(worker);
  await worker.start();
}

const STRIKES = {
  'a worker': () => restartWorker((worker) => worker.stop('SIGKILL')),
  'a worker with its processes': () => restartWorker((worker) => worker.crash()),
  'the API': () => api.crash().then(() => api.start()),
  PostgreSQL: () => crashCluster(folder),
  "PostgreSQL's main process": () => process.kill(clusterIn(folder).pid, 'SIGKILL'),
  'the API and PostgreSQL': async () => {
    await api.crash();
    crashCluster(folder);
    const witness = workers.find((worker) => worker !== paused);
    await eventually(async () => !(await fetch(witness.healthUrl)).ok);
    await api.start();
  },
};

/** Pauses the worker as it writes the result of one of the first runs. */
async function pauseInMidWrite(worker) {
  const lock = await holdLock(url, 'LOCK "Bicluster" IN SHARE MODE');
  await submit(0);
  await lock.awaitBlocked();
  (paused = worker).signalAll('SIGSTOP');
  await lock.release();
}

/** Wakes it once others have finished what it had. */
async function resumeWhenOvertaken() {
  const held = await tasks(`status = 'RUNNING'`);
  await persistently(async () => (await tasks(`id IN (${held}) AND status <> 'SUCCEEDED'`)).length === 0);
  paused.signalAll('SIGCONT');
  paused = null;
}

afterAll(async () => {
  await Promise.all(workers.map((worker) => worker.process && worker.crash()));
  await Promise.all([api, calm].map((server) => server.process && server.stop()));
});

test('50 runs and their imports on three workers outlast the death of workers, the API and PostgreSQL', async () => {
  await api.start();
  ({ url } = clusterIn(folder));
  await sql(NOTE_ENDINGS);
  workers.push(...range(3).map(() => new TestWorker(url)));
  await workers[0].start();
  await importWorld(api);
  await pauseInMidWrite(workers[0]);
  const resumed = resumeWhenOvertaken();
  await Promise.all(workers.slice(1).map((worker) => worker.start()));

  const strikes = [...Object.keys(STRIKES), 'a worker', 'a worker with its processes', 'PostgreSQL'];
  for (const number of range(9, 1)) {
    const submitted = submit(number);
    // It chooses the moment of the strike, and waits for nothing.
    await sleep(random.integer(2000));
    await STRIKES[strikes.splice(random.integer(strikes.length), 1)[0]]();
    await Promise.all([submitted, awaitDatabase(url)]);
  }

  await importWorld(await calm.start());
  await calm.import('Dataset', { files: TABLE }, { name: 'table', values: 'LINEAR' });
  const expected = [];
  for (const run of RUNS) expected.push(await calm.result(...run));

  await resumed;
  await eventually(async () => (await tasks(`status IN ('QUEUED', 'RUNNING')`)).length === 0, 600);
  expect(await sql('SELECT id, status FROM endings ORDER BY id')).toEqual(
    (await tasks('true')).map((id) => ({ id, status: 'SUCCEEDED' })),
  );
  expect(await Promise.all(RUNS.map((run) => api.result(...run)))).toEqual(expected);
  expect(await sql('SELECT count(*) FROM "Run"')).toEqual(await calm.sql('SELECT count(*) FROM "Run"'));

  const [whole] = await calm.sql(DATASETS);
  const datasets = await sql(DATASETS);
  expect(datasets).toEqual(datasets.map(({ name }) => ({ ...whole, name })));
  expect(datasets.map(({ name }) => name)).toEqual(expect.arrayContaining(acknowledged));

  expect((await tasks('attempt > 1')).length).toBeGreaterThanOrEqual(3);
  for (const worker of workers) await eventually(async () => (await fetch(worker.healthUrl)).ok);
  await eventually(
    async () => (await sql('SELECT FROM graphile_worker.jobs UNION ALL SELECT FROM "PartChunk"')).length === 0,
  );
}, 1_200_000);
