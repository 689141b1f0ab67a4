import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { get, request } from 'node:http';
import { connect, createServer } from 'node:net';
import { buffer, json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { eventually, runCommand, scratchFile } from '../support/commands.js';
import { runOf } from '../support/downloads.js';
import { GENES, importTable, matrixText, plantedValues, range, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

/** Node ends a request after 300 seconds, and looks for such every 30. Its fetch waits 300 for an answer. */
const SECONDS = 335;
/** More than the server has database connections. */
const OTHER_UPLOADS = 12;

const server = useServer();

/** Hands on each piece of the bytes in turn, a second apart, so that the last arrives after `SECONDS`. */
async function trickle(bytes, destination) {
  for (const second of range(SECONDS, 1)) {
    await setTimeout(1000);
    const upTo = (moment) => Math.floor((bytes.length * moment) / SECONDS);
    destination.write(bytes.subarray(upTo(second - 1), upTo(second)));
  }
}

/** A line to the server that takes `SECONDS` over the first upload's file, and is fast for all else. */
async function startSlowLine(fileLength) {
  const line = createServer(async (client) => {
    const upstream = connect(new URL(server.url).port, '127.0.0.1');
    for (const socket of [client, upstream]) socket.on('error', () => undefined);
    upstream.pipe(client);
    let held = null;
    for await (const piece of client.iterator({ destroyOnReturn: false })) {
      if (piece.includes('POST /uploads')) held = Buffer.alloc(0);
      if (!held) upstream.write(piece);
      else if ((held = Buffer.concat([held, piece])).length > fileLength) {
        const bodyStart = held.indexOf('\r\n\r\n') + 4;
        upstream.write(held.subarray(0, bodyStart));
        await trickle(held.subarray(bodyStart), upstream);
        held = null;
      }
    }
    upstream.end();
  });
  await once(line.listen(0, '127.0.0.1'), 'listening');
  return line.unref();
}

async function uploadSlowly(bytes) {
  const upload = request(`${server.url}/uploads`, { method: 'POST', headers: { 'content-length': bytes.length } });
  const [[response]] = await Promise.all([once(upload, 'response'), trickle(bytes, upload).then(() => upload.end())]);
  return json(response);
}

test.concurrent(
  'uploads that outlast Node’s request timeout succeed, and hold no database connection meanwhile',
  async () => {
    const names = SAMPLES.map(({ name }) => name);
    const matrix = Buffer.from(matrixText(GENES, names, plantedValues()));
    const line = await startSlowLine(matrix.length);
    const started = Date.now();
    const args = ['import', 'dataset', scratchFile('slow.tsv', matrix), '--name', 'slow', '--values', 'log'];
    const command = runCommand(args, { env: { ONTOMICS_URL: `http://127.0.0.1:${line.address().port}` } }).then(
      (outcome) => ({ ...outcome, seconds: (Date.now() - started) / 1000 }),
    );
    const large = Buffer.alloc(3 * 2 ** 20, 'slow');
    const others = Promise.all(range(OTHER_UPLOADS).map(() => uploadSlowly(large)));

    const longUnderWay = `SELECT FROM "Upload" WHERE digest IS NULL AND "createdAt" < now() - interval '90 seconds'`;
    await eventually(async () => (await server.sql(longUnderWay)).length === OTHER_UPLOADS + 1, SECONDS, 5);
    expect(await server.get('{ dataset(name: "slow") { name } }')).toBeNull();
    const longTransactions = `
      SELECT query FROM pg_stat_activity
      WHERE datname = current_database() AND application_name = 'ontomics' AND xact_start < now() - interval '1 minute'`;
    expect(await server.sql(longTransactions)).toEqual([]);

    const { code, stderr, seconds } = await command;
    expect([code, stderr]).toEqual([0, expect.not.stringContaining('Error')]);
    expect(seconds).toBeGreaterThan(330);
    expect(await server.output('export', 'slow')).toBe(String(matrix).replace('gene', 'label'));
    const digest = createHash('sha256').update(large).digest('hex');
    expect(await others).toMatchObject(Array(OTHER_UPLOADS).fill({ digest }));
  },
  2 * SECONDS * 1000,
);

test.concurrent(
  'downloads that nobody reads are cut off in the end',
  async () => {
    // As text it is far more than the sockets' buffers take.
    const [labels, samples] = [
      range(3000).map((gene) => `G${gene}`),
      range(400).map((n) => ({ name: `S${n}`, batch: n % 2 })),
    ];
    const values = labels.map((_, gene) => samples.map((_, sample) => 2 + ((gene + sample * sample) % 97)));
    await importTable(server, 'wide', { labels, samples, values, kind: 'LINEAR' });
    const id = await runOf(server, 'differentialExpression', {
      groups: { matrix: { dataset: 'wide' }, attribute: 'batch' },
    });
    const open = async () => (await once(get(`${server.url}/exports/${id}/matrix.tsv`), 'response'))[0];

    const stalled = await Promise.all(range(4).map(open));
    const allCutOff = `ontomics_request_seconds_count{route="exports",status="499"} ${stalled.length}`;
    await eventually(async () => (await (await server.fetch('/metrics')).text()).includes(allCutOff), 1.5 * SECONDS, 5);
    for (const response of stalled) await expect(buffer(response)).rejects.toThrow();
  },
  2 * SECONDS * 1000,
);
