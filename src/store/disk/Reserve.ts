import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { rename, rm, statfs, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export const MEBIBYTE = 2 ** 20;
/** PostgreSQL takes its write-ahead log in files of this size, and crashes if it cannot have the next. */
export const LOG_FILE_BYTES = 16 * MEBIBYTE;
/** Ontomics leaves this much of a disk unused. */
const HEADROOM_BYTES = 1.5 * LOG_FILE_BYTES;
const RESERVE_BYTES = 2 * LOG_FILE_BYTES;
/** So that a disk that counts as usable again has room for something. */
const MARGIN_BYTES = 4 * MEBIBYTE;

/**
 * A file that only takes up space beside a local cluster. Deleting data needs space before it frees any, and others
 * may fill the disk to its last byte. The file is given up then, and its absence tells all processes that it is so.
 */
export class Reserve {
  private readonly path: string;

  constructor(private readonly clusterFolder: string) {
    this.path = join(clusterFolder, 'reserve');
  }

  async freeBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(this.clusterFolder);
    return bavail * bsize;
  }

  /** What may still be stored; negative once the disk counts as full. */
  async room(): Promise<number> {
    const room = (await this.freeBytes()) - HEADROOM_BYTES;
    if (room < 0) this.release();
    return existsSync(this.path) ? room : -1;
  }

  release(): void {
    rmSync(this.path, { force: true });
  }

  /** For a server's start, which a quota would stop although the disk shows free space. */
  async releaseIfShort(): Promise<void> {
    if ((await this.room()) >= 0 && !(await this.tryWriting(LOG_FILE_BYTES))) this.release();
  }

  /** Takes the space again if there is enough, and returns whether it is held. */
  async restore(): Promise<boolean> {
    const needed = RESERVE_BYTES + HEADROOM_BYTES + MARGIN_BYTES;
    if (!existsSync(this.path) && (await this.freeBytes()) >= needed) {
      await this.tryWriting(needed, async (draft) => {
        await truncate(draft, RESERVE_BYTES);
        await rename(draft, this.path);
      });
    }
    return existsSync(this.path);
  }

  /** Only writing shows a quota. The bytes are random, since a file system may compress. */
  private async tryWriting(bytes: number, keep?: (draft: string) => Promise<void>): Promise<boolean> {
    const draft = `${this.path}-${process.pid}`;
    try {
      await writeFile(draft, Array<Buffer>(bytes / MEBIBYTE).fill(randomBytes(MEBIBYTE)));
      await keep?.(draft);
      return true;
    } catch {
      return false;
    } finally {
      await rm(draft, { force: true });
    }
  }
}
