import pg from 'pg';
import { DISK_FULL_CODE } from './databaseErrors.js';

/** PostgreSQL's error codes for a broken connection, and for a server that is stopping or restarting. */
const CONNECTION_ENDED = /^(08|57P0)/;

/**
 * A class of connections that report when they cannot be made or break, or meet a full disk. The errors that their queries then throw take
 * too many shapes to be recognized, once Prisma, a stream or a file's reader has wrapped them.
 */
export function watchedClient(onBreak: () => void, onDiskFull: () => void): typeof pg.Client {
  return class extends pg.Client {
    constructor(config?: string | pg.ClientConfig) {
      super(config);
      this.on('error', onBreak);
      this.connection.on('errorMessage', ({ code }: pg.DatabaseError) => {
        if (CONNECTION_ENDED.test(code ?? '')) onBreak();
        if (code === DISK_FULL_CODE) onDiskFull();
      });
    }

    /** A pool always passes a callback. */
    override connect(callback?: (error: never, client: never) => void): never {
      return super.connect((error: Error | null) => {
        if (error) onBreak();
        callback!(error as never, this as never);
      }) as never;
    }
  };
}
