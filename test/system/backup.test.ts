import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { eventually, runCommand, scratchFile, scratchFolder } from '../support/commands.js';
import { holdLock } from '../support/holdLock.js';
import { laterVersion } from '../support/laterVersion.js';
import { BY_CLASS, endless, importTable, importWorld } from '../support/smallWorld.js';
import { storeContents } from '../support/storeContents.js';
import { newDatabase, sqlQuery, TestServer } from '../support/TestServer.js';

const ONE_THREAD = { ONTOMICS_THREADS: '1' };
const source = new TestServer([], ONE_THREAD);
const newPath = () => join(scratchFolder(), 'lab.backup');
const file = newPath();
const on = (url, args, options = {}) => runCommand(args, { env: { DATABASE_URL: url }, ...options });
const succeeds = async (command) => expect(await command).toMatchObject({ code: 0 });
const refuses = async (command, message) =>
  expect(await command).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });

const SELECTION = { groups: BY_CLASS, annotations: 'world', randomSets: 1, training: { evaluation: 'HOLDOUT' } };
const FORESTS =
  'subsets { geneCount classification { geneImportance { nodes { shapByClass } } predictions { nodes { probabilities } } } }';
const readStore = async (server) => [
  await server.send('{ ontologies { name digest } annotationSets { name digest } datasets { name digest } }'),
  await server.ask(
    'geneSelection',
    SELECTION,
    `id status provenance { finishedAt } result { ${FORESTS} }`,
    'start: false',
  ),
];
let contents;

beforeAll(async () => {
  await importWorld(await source.start());
  await source.result('geneSelection', SELECTION, '__typename');
  await source.sql('CREATE TABLE samples AS SELECT 1 AS of_another_program');
  await succeeds(on(source.databaseUrl, ['backup', file]));
  await source.sql('DROP TABLE samples');
  contents = await storeContents(source.databaseUrl);
});
afterAll(() => source.stop());

test('a backup is one private file, which a second one does not replace unasked', async () => {
  expect([readdirSync(dirname(file)), statSync(file).mode & 0o777]).toEqual([['lab.backup'], 0o600]);
  await refuses(on(source.databaseUrl, ['backup', file]), 'exists.*--overwrite');
});

test('it restores into an empty, running server with equal rows, digests and results, and only once', async () => {
  const target = await new TestServer([], ONE_THREAD).start();
  try {
    expect((await on(target.databaseUrl, ['restore', file])).stderr).toMatch(
      /Restored 1 ontology, 1 annotation set, 1 dataset, and \d+ runs, as of 2/,
    );
    expect(await storeContents(target.databaseUrl)).toEqual(contents);
    expect(await readStore(target)).toEqual(await readStore(source));
    await importTable(target, 'new');
    await target.result('quality', { matrix: { dataset: 'new' } }, '__typename');

    const before = await storeContents(target.databaseUrl);
    await refuses(on(target.databaseUrl, ['restore', file]), 'not empty, and was left untouched');
    expect(await storeContents(target.databaseUrl)).toEqual(before);
  } finally {
    await target.stop();
  }
});

test('it moves to a data folder through a pipe, and from there to a server, which keeps its own token', async () => {
  const [folder, second, url] = [scratchFolder(), newPath(), await newDatabase()];
  await succeeds(runCommand(['restore', '-', '--data-dir', folder], { input: readFileSync(file) }));
  await succeeds(runCommand(['backup', second, '--data-dir', folder]));
  await succeeds(on(url, ['token', 'create', 'first', '--role', 'admin']));
  const { Token, Token_id_seq } = await storeContents(url);
  expect((await on(url, ['restore', second])).stderr).toMatch('kept its own tokens');
  expect(await storeContents(url)).toEqual({ ...contents, Token, Token_id_seq });
});

test('a damaged file is refused, and changes nothing', async () => {
  const whole = readFileSync(file);
  const flipped = (position) => whole.map((byte, index) => (index === position ? byte ^ 1 : byte));
  const url = await newDatabase();
  for (const [bytes, message] of [
    [whole.subarray(0, -1), 'damaged or incomplete'],
    [flipped(whole.length >> 1), 'damaged or incomplete'],
    [flipped(whole.length - 6), 'damaged or incomplete'],
    [gzipSync(gunzipSync(whole).subarray(0, -100)), 'it ends too soon'],
    ['gene\ts1\n', 'not a file that `ontomics backup` wrote'],
  ]) {
    await refuses(on(url, ['restore', scratchFile('damaged', bytes)]), message);
  }
  expect(await storeContents(url)).toEqual({});
});

test('a later version brings it forward and keeps its own new table; its backups and stores are refused untouched', async () => {
  const program = laterVersion(`
    CREATE TABLE "Note" (id serial PRIMARY KEY, "datasetId" int REFERENCES "Dataset", text text);
    INSERT INTO "Note" ("datasetId", text) SELECT id, name FROM "Dataset";
    ALTER TYPE "ValueKind" RENAME TO "ValueKind_old";
    CREATE TYPE "ValueKind" AS ENUM ('COUNTS', 'LINEAR', 'LOG', 'LATER');
    ALTER TABLE "Dataset" ALTER "valueKind" TYPE "ValueKind" USING "valueKind"::text::"ValueKind";
    DROP TYPE "ValueKind_old";
    ALTER TABLE "Study" RENAME COLUMN description TO abstract;`);
  const [upgraded, copy, empty, later] = [await newDatabase(), await newDatabase(), await newDatabase(), newPath()];
  await succeeds(on(upgraded, ['token', 'list'], { program }));
  await succeeds(on(upgraded, ['restore', file], { program }));
  expect(await sqlQuery(upgraded, 'SELECT text FROM "Note"')).toEqual([{ text: 'planted' }]);
  expect(await storeContents(upgraded)).toMatchObject(contents);

  await sqlQuery(upgraded, `UPDATE "Dataset" SET "valueKind" = 'LATER'`);
  const expected = await storeContents(upgraded);
  await succeeds(on(upgraded, ['backup', later], { program }));
  await succeeds(on(copy, ['restore', later], { program }));
  expect(await storeContents(copy)).toEqual(expected);

  await refuses(on(empty, ['restore', later]), /does not know \(99990101000000_later\)\. Nothing was restored/);
  const commands = [['serve', '--port', '0'], ['worker'], ['backup', newPath()], ['restore', file]];
  await Promise.all(
    commands.map((args) => refuses(on(upgraded, args), /\(99990101000000_later\)\. It was left untouched/)),
  );
  expect([await storeContents(empty), await storeContents(upgraded)]).toEqual([{}, expected]);
});

test('it is of one moment of a live store, and what was running then is queued', async () => {
  const { id } = await source.ask('biclustering', endless(1));
  await eventually(async () => (await source.get(`{ run(id: "${id}") { status } }`)).status === 'RUNNING');
  const [live, url] = [newPath(), await newDatabase()];
  const lock = await holdLock(source.databaseUrl, 'LOCK "Bicluster"');
  const backingUp = on(source.databaseUrl, ['backup', live]);
  await lock.awaitBlocked();
  await source.get(`mutation { cancelRun(id: "${id}") { id } }`);
  await importTable(source, 'meanwhile');
  expect(existsSync(live)).toBe(false);
  await lock.release();
  await succeeds(backingUp);

  await succeeds(on(url, ['restore', live]));
  expect(await sqlQuery(url, 'SELECT name FROM "Dataset"')).toEqual([{ name: 'planted' }]);
  expect(await sqlQuery(url, `SELECT 'run_' || id AS id, status FROM "Task" WHERE status <> 'SUCCEEDED'`)).toEqual([
    { id, status: 'QUEUED' },
  ]);
});

test('the wrong store is not backed up', async () => {
  const path = newPath();
  await refuses(runCommand(['backup', path], { env: { ONTOMICS_URL: source.url } }), 'not through ONTOMICS_URL');
  await refuses(runCommand(['backup', path, '--data-dir', scratchFolder()]), 'There is no store in');
  await refuses(on(await newDatabase(), ['backup', path]), 'holds no Ontomics store');
  expect(readdirSync(dirname(path))).toEqual([]);
});
