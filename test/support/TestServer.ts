import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { eventually, startCommand } from './commands.js';
import { TestClient } from './TestClient.js';

export async function sqlQuery(url, text, values?) {
  const client = new pg.Client(url);
  // A broken connection fails its query; without a listener it would fail the test too.
  client.on('error', () => undefined);
  await client.connect();
  return client
    .query(text, values)
    .then(({ rows }) => rows)
    .finally(() => client.end());
}

/** A new database in the cluster that all tests share. */
export async function newDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await sqlQuery(process.env.ONTOMICS_TEST_CLUSTER, `CREATE DATABASE ${name}`);
  return process.env.ONTOMICS_TEST_CLUSTER.replace('/postgres?', `/${name}?`);
}

/** `ontomics serve` in a process of its own, on a data folder or else a new database. */
export class TestServer extends TestClient {
  databaseUrl;
  process;

  constructor(
    private readonly args = [],
    private readonly env = {},
  ) {
    super(null);
  }

  async start() {
    if (!this.args.includes('--data-dir')) this.databaseUrl ??= await newDatabase();
    const options = { env: { DATABASE_URL: this.databaseUrl ?? '', ...this.env }, detached: true };
    const { child, output } = (this.process = startCommand(['serve', '--port', '0', ...this.args], options));
    this.url = await eventually(() => {
      if (child.exitCode !== null) throw new Error(output.stderr);
      return /is at (\S+)\/graphql/.exec(output.stdout)?.[1];
    }, 300);
    return this;
  }

  stop(signal = 'SIGTERM') {
    this.process.child.kill(signal);
    return this.process.ended;
  }

  /** Ends the server and its worker at once, as a power cut would. */
  crash() {
    process.kill(-this.process.child.pid, 'SIGKILL');
    return this.process.ended;
  }

  sql(text, values?) {
    return sqlQuery(this.databaseUrl, text, values);
  }
}

/** A server for the tests of one file, none of which may make it log a fault. Threads would only slow such small runs. */
export function useServer(prepare?, env = { ONTOMICS_THREADS: '1' }) {
  const server = new TestServer([], env);
  beforeAll(async () => {
    await server.start();
    await prepare?.(server);
  });
  afterAll(async () => {
    const { stderr } = await server.stop();
    expect(stderr.split('\n').filter((line) => line && !line.startsWith('Using'))).toEqual([]);
  });
  return server;
}
