import type { RequestHandler } from 'express';
import { collectDefaultMetrics, Counter, Gauge, Histogram, register } from 'prom-client';
import { TaskKind, TaskStatus } from '../../generated/prisma/client.js';
import type { Store } from '../../store/Store.js';

export const requestSeconds = new Histogram({
  name: 'ontomics_request_seconds',
  help: 'How long requests took, waiting for runs included.',
  labelNames: ['route', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 65],
});
export const errorCount = new Counter({
  name: 'ontomics_errors_total',
  help: 'Requests that were answered with an error of this code.',
  labelNames: ['code'],
});
export const openSockets = new Gauge({ name: 'ontomics_sockets', help: 'Open WebSockets.' });

const tasks = new Gauge({
  name: 'ontomics_tasks',
  help: "The store's runs and imports.",
  labelNames: ['kind', 'status'],
});
const heartbeatAge = new Gauge({
  name: 'ontomics_heartbeat_age_seconds',
  help: 'The longest silence of a running task; 0 if none is running.',
});
const databaseBytes = new Gauge({ name: 'ontomics_database_bytes', help: "The database's size on disk." });
const connections = new Gauge({
  name: 'ontomics_database_connections',
  help: "This server's pooled connections, and the statements that wait for one.",
  labelNames: ['state'],
});

async function measureStore({ db, pool }: Store): Promise<void> {
  connections.set({ state: 'busy' }, pool.totalCount - pool.idleCount);
  connections.set({ state: 'idle' }, pool.idleCount);
  connections.set({ state: 'waiting' }, pool.waitingCount);
  const counts = await db.task.groupBy({ by: ['kind', 'status'], _count: true });
  for (const kind of Object.values(TaskKind)) {
    for (const status of Object.values(TaskStatus)) {
      const count = counts.find((group) => group.kind === kind && group.status === status)?._count ?? 0;
      tasks.set({ kind: kind.toLowerCase(), status: status.toLowerCase() }, count);
    }
  }
  const [{ bytes, silence }] = await db.$queryRaw<{ bytes: number; silence: number }[]>`
    SELECT pg_database_size(current_database())::float8 AS bytes,
           coalesce(extract(epoch FROM now() - min("heartbeatAt")), 0)::float8 AS silence
    FROM "Task" WHERE status = 'RUNNING'`;
  databaseBytes.set(bytes);
  heartbeatAge.set(silence);
}

/** `GET /metrics`, in Prometheus's text format. No label holds anything that a user wrote. */
export function metricsRoute(store: Store): RequestHandler {
  collectDefaultMetrics();
  return async (_request, response) => {
    await measureStore(store);
    response.type(register.contentType).send(await register.metrics());
  };
}
