import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Prisma, PrismaClient } from '../generated/prisma/client.js';
import { logFault } from '../log.js';
import { SESSION_SETTINGS } from './sessionSettings.js';
import { schemasOf } from './storeUrl.js';
import { watchedClient } from './watchedClient.js';

/** The Prisma client or one of its transactions. */
export type Database = Prisma.TransactionClient;

const DAY_MS = 24 * 60 * 60 * 1000;
const RETRY_MS = 500;

/**
 * Every statement is keyed by a run, a dataset or a release, but tables grow faster than their statistics. A scan that
 * was planned while one was small would later read all of it, for each foreign key that is checked. And compiling a
 * page's query takes longer than running it.
 */
const PLANNER_SETTINGS = 'SET enable_seqscan = off; SET random_page_cost = 1.1; SET jit = off';
/** The locks of a machine that lost power or its network are freed after a minute, rather than after two hours. */
const KEEPALIVE_SETTINGS =
  'SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3';

const connections = new WeakMap<Database, pg.ClientBase>();

/** The connection beneath a transaction, for bulk data, which Prisma would copy several times as text. */
export function connectionOf(transaction: Database): pg.ClientBase {
  return connections.get(transaction)!;
}

/** A process's connections to the database: Prisma, and the pool beneath it for COPY and LISTEN. */
export class Store {
  readonly pool: pg.Pool;
  readonly db: PrismaClient;
  /** How often a connection broke or could not be made. A failure while this rises is put down to the outage. */
  breaks = 0;
  private readonly connectionsByBackend = new Map<number, pg.ClientBase>();

  constructor(readonly url: string) {
    this.pool = new pg.Pool({
      connectionString: url,
      application_name: 'ontomics',
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      Client: watchedClient(() => this.breaks++),
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (connection) => this.register(connection),
    });
    // graphile-worker warns of a pool without such a listener, though each connection already has its own.
    this.pool.on('connect', () => undefined);
    this.pool.on('error', (error) => logFault('An idle database connection broke', error.message));
    this.db = new PrismaClient({ adapter: new PrismaPg(this.pool, { schema: schemasOf(url).tables }) });
  }

  /** A transaction that may last as long as an import does. */
  transaction<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    return this.db.$transaction(
      async (db) => {
        const [{ backend }] = await db.$queryRaw<{ backend: number }[]>`SELECT pg_backend_pid() AS backend`;
        connections.set(db, this.connectionsByBackend.get(backend)!);
        return work(db);
      },
      { timeout: DAY_MS, maxWait: DAY_MS },
    );
  }

  /** Does work that is safe to repeat, again and again while the database is away, or until the signal is raised. */
  async despiteOutages<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (;;) {
      const { breaks } = this;
      try {
        return await work();
      } catch (error) {
        if (this.breaks === breaks || signal?.aborted) throw error;
      }
      await sleep(RETRY_MS);
    }
  }

  async close(): Promise<void> {
    await this.db.$disconnect();
    await this.pool.end();
  }

  private async register(connection: pg.ClientBase): Promise<void> {
    const { tables, queue } = schemasOf(this.url);
    // The queue comes first, since another program may have a table named `jobs` beside ours.
    const searchPath = `SET search_path = ${[queue, tables].map(pg.escapeIdentifier).join()}`;
    await connection.query([SESSION_SETTINGS, PLANNER_SETTINGS, KEEPALIVE_SETTINGS, searchPath].join('; '));
    const [{ backend }] = (await connection.query<{ backend: number }>('SELECT pg_backend_pid() AS backend')).rows;
    this.connectionsByBackend.set(backend, connection);
    connection.once('end', () => this.connectionsByBackend.delete(backend));
  }
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}

/** Prisma's JSON types take no interfaces, so plain data is cast on its way in. */
export function toJson(value: object): Prisma.InputJsonValue {
  return value;
}

/** The counterpart of `toJson`, for a column that the program wrote with this type. */
export function fromJson<Value>(json: Prisma.JsonValue): Value {
  return json as Value;
}
