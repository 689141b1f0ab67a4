import { randomBytes } from 'node:crypto';
import { chownSync, createWriteStream, mkdtempSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { mountSmallDisk } from '../support/asRoot.js';
import { eventually, runCommand, scratchFolder } from '../support/commands.js';
import { clusterIn } from '../support/localCluster.js';
import { importWorld, PLANTED, range } from '../support/smallWorld.js';
import { sqlQuery, TestServer } from '../support/TestServer.js';

/** With room to spare for the write-ahead log, whose number of files varies with timing. */
const DISK_MEGABYTES = 384;
const MEBIBYTE = 2 ** 20;
const FULL = /DISK_FULL: .*disk that holds the store is (too )?full/;

const disk = scratchFolder();
const folder = join(disk, 'store');
const filler = join(disk, 'another program’s file');
const server = new TestServer(['--data-dir', folder], { ONTOMICS_THREADS: '1' });
let unmount;

const megabytes = (count) => Readable.from(Array(count).fill(randomBytes(MEBIBYTE)));
const fillDisk = () =>
  expect(pipeline(megabytes(DISK_MEGABYTES), createWriteStream(filler, { flags: 'a' }))).rejects.toThrow('ENOSPC');
const health = async (client = server) => {
  const response = await client.fetch('/healthz');
  return [response.status, (await response.json()).diskFull];
};
async function upload(body, client = server) {
  const response = await client.fetch('/uploads', { method: 'POST', body, duplex: 'half' });
  const { errors } = await response.json();
  return errors ? `${response.status} ${errors[0].extensions.code}: ${errors[0].message}` : response.status;
}

/** A small file whose values take this many megabytes in the store. */
function importMegabytes(name, count) {
  const [header, values] = [range(1024).map((sample) => `s${sample}`), range(1024).map((sample) => (sample % 7) + 0.1)];
  const cells = values.slice(1).join('\t');
  const lines = range(128 * count).map((row) => `g${row}\t${row}\t${cells}\n`);
  const files = gzipSync(`gene\t${header.join('\t')}\n${lines.join('')}`, { level: 1 });
  return server.import('Dataset', { files }, { name, values: 'LOG', sampleColumns: ['*'] });
}
const digestOfBlocks = async (name) =>
  sqlQuery(
    clusterIn(folder).url,
    `SELECT md5(string_agg(md5("values"), '' ORDER BY position)) FROM "MatrixBlock" JOIN "Dataset" d ON d.id = "datasetId" WHERE name = $1`,
    [name],
  );

beforeAll(async () => {
  unmount = mountSmallDisk(disk, DISK_MEGABYTES);
  await importWorld(await server.start());
  await server.result('quality', { matrix: PLANTED }, 'id');
});
afterAll(async () => {
  await server.stop();
  unmount();
});

async function expectReads() {
  const { status, downloads } = await server.ask('quality', { matrix: PLANTED }, 'status downloads { url }');
  expect([status, (await server.fetch(downloads[0].url)).status]).toEqual(['SUCCEEDED', 200]);
}

test('an upload or an import that does not fit is refused with the cause, and gives its space back', async () => {
  const { pid } = clusterIn(folder);
  expect(await upload(Buffer.alloc(DISK_MEGABYTES * MEBIBYTE))).toMatch(/^507 DISK_FULL: This needs 384 MiB/);
  // Without a length, it is only found out on the way.
  expect(await upload(megabytes(DISK_MEGABYTES))).toMatch(new RegExp(`^507 ${FULL.source}`));
  await expectReads();
  await eventually(async () => (await health())[0] === 200);
  await expect(importMegabytes('vast', 280)).rejects.toThrow(FULL);
  await eventually(async () => (await health())[0] === 200);
  expect(clusterIn(folder).pid).toBe(pid);
  expect(server.process.output.stderr).not.toMatch(/"level":"error"/);
});

test('on a disk that another program has filled, reads go on, and deleting an older dataset makes room', async () => {
  await importMegabytes('older', 70);
  await importMegabytes('newer', 40);
  const kept = await digestOfBlocks('newer');
  // Sessions hold deleted files of the write-ahead log open. That space would come back by itself, and end the shortage.
  await server.stop();
  await server.start();
  await fillDisk();
  expect(await health()).toEqual([503, true]);
  expect(await upload('text')).toMatch(FULL);
  await expect(server.ask('quality', { matrix: { dataset: 'newer' } })).rejects.toThrow(FULL);
  await expectReads();

  await server.get('mutation { deleteDataset(name: "older") { deleted } }');
  expect(await health()).toEqual([200, false]);
  expect(statfsSync(disk).bavail * statfsSync(disk).bsize).toBeGreaterThan(50 * MEBIBYTE);
  expect(await digestOfBlocks('newer')).toEqual(kept);
  await importMegabytes('latest', 10);
  await server.result('quality', { matrix: { dataset: 'latest', topVariable: 100 } }, 'id');
});

test('a store starts on a full disk, where a command can delete, and it notices space that others free', async () => {
  await server.stop();
  await fillDisk();
  expect(await runCommand(['delete', 'dataset', 'latest', '--yes', '--data-dir', folder])).toMatchObject({ code: 0 });
  await server.start();
  await expectReads();
  await fillDisk();
  expect(await health()).toEqual([503, true]);
  rmSync(filler);
  await eventually(async () => (await health())[0] === 200);
  expect(await upload('text')).toBe(201);
});

test('a full disk under a server that others run is named too, and the end of it noticed', async () => {
  // The write-ahead log has a disk of its own there, as it has here: only a table meets the full one.
  const other = await new TestServer(['--no-worker']).start();
  const space = mkdtempSync('/tmp/ontomics-tablespace-');
  const unmountSpace = mountSmallDisk(space, 24);
  try {
    const { uid, gid } = statSync(join(process.env.ONTOMICS_TEST_FOLDER, 'postgres'));
    chownSync(space, uid, gid);
    const database = new URL(other.databaseUrl).pathname.slice(1);
    await other.sql(`CREATE TABLESPACE ${database} LOCATION '${space}'`);
    await other.sql(`ALTER TABLE "UploadChunk" SET TABLESPACE ${database}`);
    await other.sql(`ALTER DATABASE ${database} SET default_tablespace = ${database}`);
    const first = await other.upload('first', randomBytes(20 * MEBIBYTE));
    // As autovacuum does. A table's first VACUUM itself takes a page.
    await other.sql('VACUUM "UploadChunk"');
    expect(await upload(randomBytes(10 * MEBIBYTE), other)).toMatch(new RegExp(`^507 ${FULL.source}`));
    expect([await health(other), await other.get('{ datasets { name } }')]).toEqual([[503, true], []]);
    await other.get(`mutation { deleteUpload(id: "${first}") }`);
    await eventually(async () => (await health(other))[0] === 200);
    expect(await upload(randomBytes(10 * MEBIBYTE), other)).toBe(201);
    await other.stop();
    await sqlQuery(process.env.ONTOMICS_TEST_CLUSTER, `DROP DATABASE ${database} WITH (FORCE)`);
    await sqlQuery(process.env.ONTOMICS_TEST_CLUSTER, `DROP TABLESPACE ${database}`);
  } finally {
    await other.stop();
    unmountSpace();
    rmSync(space, { recursive: true });
  }
});
