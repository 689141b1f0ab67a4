import pg from 'pg';
import { eventually } from './commands.js';
import { sqlQuery } from './TestServer.js';

/** Takes a lock by a statement, to stall another process at a known point. */
export async function holdLock(url, statement) {
  const client = new pg.Client(url);
  client.on('error', () => undefined);
  await client.connect();
  await client.query(`BEGIN; ${statement}`);
  const blocked = () =>
    sqlQuery(url, 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))', [client.processID]);
  return {
    awaitBlocked: () => eventually(async () => (await blocked()).length > 0, 120),
    release: () => client.end(),
  };
}
