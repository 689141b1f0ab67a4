import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { Prisma, PrismaClient } from '../generated/prisma/client.js';
import { logFault } from '../log.js';

/** The Prisma client or one of its transactions. */
export type Database = Prisma.TransactionClient;

const DAY_MS = 24 * 60 * 60 * 1000;

/** A process's connections to the database: Prisma, and the pool beneath it for COPY and LISTEN. */
export class Store {
  readonly pool: pg.Pool;
  readonly db: PrismaClient;

  constructor(readonly url: string) {
    this.pool = new pg.Pool({ connectionString: url, application_name: 'ontomics' });
    // A broken connection fails its own query; without listeners it would end the process too.
    this.pool.on('connect', (client) => client.on('error', () => undefined));
    this.pool.on('error', (error) => logFault('An idle database connection broke', error.message));
    this.db = new PrismaClient({ adapter: new PrismaPg(this.pool) });
  }

  /** A transaction that may last as long as an import does. */
  transaction<Result>(work: (db: Database) => Promise<Result>): Promise<Result> {
    return this.db.$transaction(
      async (db) => {
        // Foreign keys are checked row by row with a cached plan. One made while a table was small would scan it.
        await db.$executeRaw`SET LOCAL enable_seqscan = off`;
        return work(db);
      },
      { timeout: DAY_MS, maxWait: DAY_MS },
    );
  }

  async close(): Promise<void> {
    await this.db.$disconnect();
    await this.pool.end();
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
