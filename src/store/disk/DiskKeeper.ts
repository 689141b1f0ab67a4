import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type pg from 'pg';
import { log } from '../../base/log.js';
import { identifiers, storeTables } from '../backup/storeObjects.js';
import { DISK_FULL_CODE } from '../databaseErrors.js';
import { readMigrations } from '../migrations.js';
import type { Store } from '../Store.js';
import { deleteImportedUploads } from '../uploads.js';
import { withSession } from '../withSession.js';
import { shrinkTables } from './shrinkTables.js';

const CHECK_MS = 1000;
/** An import that failed may still be rolling back, and a backup may still be reading what was deleted. */
const RECLAIM_MS = 15_000;

/** Writes about 8 MiB that touch no log and are gone at once. It throws if there is no room. */
async function probeSpace(client: pg.Client): Promise<void> {
  await client.query(`
    BEGIN; CREATE UNLOGGED TABLE ontomics_probe AS SELECT repeat('x', 1000) FROM generate_series(1, 7000); ROLLBACK`);
}

/** Notices when the store's disk is full, frees what it can, and notices when there is room again. */
export class DiskKeeper {
  private readonly inTurn = pLimit(1);
  private readonly stopping = new AbortController();
  private reclaimedAt = -Infinity;
  private hasWarned = false;
  private deletionsUnderWay = 0;

  constructor(private readonly store: Store) {}

  async start(): Promise<void> {
    await this.store.disk.reserve?.restore();
    await this.store.disk.check();
    void this.watch();
  }

  /**
   * Deletes something, and then gives its space back if the disk is short of it. Reclaiming in the middle would free
   * only a part.
   */
  async reclaimAfter<Result>(deletion: () => Result): Promise<Awaited<Result>> {
    const { disk } = this.store;
    this.deletionsUnderWay++;
    try {
      if (disk.isFull) await this.inTurn(() => undefined);
      const result = await deletion();
      if (disk.isFull || (await disk.isShort())) await this.tend(() => true);
      return result;
    } finally {
      this.deletionsUnderWay--;
    }
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.inTurn(() => undefined);
  }

  private async watch(): Promise<void> {
    const { signal } = this.stopping;
    while (await sleep(CHECK_MS, true, { signal, ref: false }).catch(() => false)) {
      const isDue = performance.now() - this.reclaimedAt > RECLAIM_MS;
      await this.tend(() => isDue && this.store.disk.isFull && this.deletionsUnderWay === 0);
    }
  }

  private tend(shouldReclaim: () => boolean): Promise<void> {
    const { disk } = this.store;
    return this.inTurn(async () => {
      await disk.check();
      if (disk.isFull && !this.hasWarned) log.warn('The disk that holds the store is full');
      this.hasWarned = disk.isFull;
      if (shouldReclaim()) {
        await this.reclaim().catch((fault: unknown) => log.warn({ fault }, 'No space could be freed'));
        this.reclaimedAt = performance.now();
      }
      if (disk.isFull && !(await this.hasRoom())) return;
      this.reclaimedAt = -Infinity;
    }).catch((fault: unknown) => log.warn({ fault }, 'The free space cannot be told'));
  }

  private async hasRoom(): Promise<boolean> {
    const { disk, url } = this.store;
    const probe = (): Promise<boolean> =>
      withSession(url, probeSpace).then(
        () => true,
        () => false,
      );
    disk.isFull = !(await (disk.reserve?.restore() ?? probe()));
    return !disk.isFull;
  }

  private async reclaim(): Promise<void> {
    const { db, disk, url } = this.store;
    await deleteImportedUploads(db);
    await withSession(url, async (client) => {
      // Reads would queue behind a lock that is waited for.
      await client.query(`SET lock_timeout = '2s'`);
      const tables = (await storeTables(client, await readMigrations())).map(({ name }) => name);
      for (const table of tables) {
        // One table may need a page that another is about to free.
        await client.query(`VACUUM (ANALYZE, SKIP_LOCKED) ${identifiers([table])}`).catch((error: pg.DatabaseError) => {
          if (error.code !== DISK_FULL_CODE) throw error;
        });
      }
      if (disk.reserve) await shrinkTables(client, disk, disk.reserve, tables);
    });
  }
}
