import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaPg } from '@prisma/adapter-pg';
import pLimit from 'p-limit';
import pg from 'pg';
import { logFault } from '../base/log.js';
import { Prisma, PrismaClient } from '../generated/prisma/client.js';
import { isLockedOut } from './databaseErrors.js';
import { Disk } from './disk/Disk.js';
import { SESSION_SETTINGS } from './sessionSettings.js';
import { schemasOf } from './storeUrl.js';
import { watchedClient } from './watchedClient.js';

/** The Prisma client or one of its transactions. */
export type Database = Prisma.TransactionClient;

const DAY_MS = 24 * 60 * 60 * 1000;
const RETRY_MS = 500;
const POOL_SIZE = 10;
/** How long a short transaction waits for a lock before it makes way, and the longest pause before its next try. */
const LOCK_PATIENCE = '25ms';
const LONGEST_BACK_OFF_MS = 1000;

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

const disks = new WeakMap<Database, Disk>();

/** The disk beneath a store's client or one of its transactions. */
export function diskOf(db: Database): Disk {
  return disks.get(db)!;
}

/** Lets one statement of a short transaction wait for a lock, which its holders must keep only briefly. */
export async function waitingForLock(db: Database, statement: Prisma.Sql): Promise<void> {
  await db.$executeRaw`SET LOCAL lock_timeout = 0`;
  await db.$executeRaw(statement);
  await db.$executeRaw`SELECT set_config('lock_timeout', ${LOCK_PATIENCE}, true)`;
}

/** A process's connections to the database: Prisma, and the pool beneath it for COPY and LISTEN. */
export class Store {
  readonly pool: pg.Pool;
  readonly db: PrismaClient;
  readonly disk: Disk;
  /** How often a connection broke or could not be made. A failure while this rises is put down to the outage. */
  breaks = 0;
  private readonly connectionsByBackend = new Map<number, pg.ClientBase>();
  /** Transactions leave half of the pool to reads. */
  private readonly inTurn = pLimit(POOL_SIZE / 2);

  constructor(readonly url: string) {
    this.disk = new Disk(url);
    this.pool = new pg.Pool({
      connectionString: url,
      application_name: 'ontomics',
      max: POOL_SIZE,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      Client: watchedClient(
        () => this.breaks++,
        () => this.disk.noteFull(),
      ),
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its types do not say so
      onConnect: (connection) => this.register(connection),
    });
    // graphile-worker warns of a pool without such a listener, though each connection already has its own.
    this.pool.on('connect', () => undefined);
    this.pool.on('error', (error) => logFault('An idle database connection broke', error.message));
    this.db = new PrismaClient({ adapter: new PrismaPg(this.pool, { schema: schemasOf(url).tables }) });
    disks.set(this.db, this.disk);
  }

  /**
   * A transaction whose work is safe to repeat. If it meets a lock, as that of a long delete, it gives up its own locks
   * and its connection and tries again later, so that nothing queues behind it.
   */
  async transaction<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    for (let backOff = 10; ; backOff = Math.min(2 * backOff, LONGEST_BACK_OFF_MS)) {
      try {
        return await this.inTurn(() => this.transact(work, LOCK_PATIENCE));
      } catch (error) {
        if (!isLockedOut(error)) throw error;
      }
      await sleep(backOff * (0.5 + Math.random()));
    }
  }

  /** A transaction that is tried once, waits for its locks, and may last as long as an import does. */
  longTransaction<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    return this.transact(work, '0');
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

  private transact<Result>(work: (db: Database) => Promise<Result>, lockTimeout: string): Promise<Result> {
    return this.db.$transaction(
      async (db) => {
        const [{ backend }] = await db.$queryRaw<{ backend: number }[]>`
          SELECT pg_backend_pid() AS backend, set_config('lock_timeout', ${lockTimeout}, true)`;
        connections.set(db, this.connectionsByBackend.get(backend)!);
        disks.set(db, this.disk);
        return work(db);
      },
      { timeout: DAY_MS, maxWait: DAY_MS },
    );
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
