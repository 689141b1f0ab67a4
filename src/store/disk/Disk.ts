import { OntomicsError } from '../../base/OntomicsError.js';
import { diskFull } from '../databaseErrors.js';
import { parameterOf } from '../storeUrl.js';
import { MEBIBYTE, Reserve } from './Reserve.js';

/** With less than this, the log that a large delete writes might not fit. */
const SHORT_BYTES = 512 * MEBIBYTE;

/** What a process knows of the space under its store. Of a server that others run, it knows only the errors. */
export class Disk {
  /** As of the last check or error. */
  isFull = false;
  /** Null unless the store is a local cluster. */
  readonly reserve: Reserve | null;

  constructor(storeUrl: string) {
    const folder = parameterOf(storeUrl, 'ontomics_folder');
    this.reserve = folder ? new Reserve(folder) : null;
  }

  /** For PostgreSQL's own word that it could not write. */
  noteFull(): void {
    this.isFull = true;
    this.reserve?.release();
  }

  /** Brings `isFull` up to date, and returns the bytes that may still be stored. */
  async check(): Promise<number> {
    const room = (await this.reserve?.room()) ?? Infinity;
    if (this.reserve) this.isFull = room < 0;
    return room;
  }

  /** Goes before every large write, since PostgreSQL may crash rather than refuse it. */
  async requireRoom(bytes = 0): Promise<void> {
    const room = await this.check();
    if (room < 0) throw diskFull();
    if (bytes <= room) return;
    const [needed, left] = [Math.ceil(bytes / MEBIBYTE), Math.floor(room / MEBIBYTE)];
    throw new OntomicsError(
      'DISK_FULL',
      `This needs ${needed} MiB, and the disk that holds the store is too full: it has room for ${left}. ` +
        'Delete a dataset or free some other space there, and then try again.',
    );
  }

  async isShort(): Promise<boolean> {
    return !!this.reserve && (await this.reserve.freeBytes()) < SHORT_BYTES;
  }

  /** Goes between the steps of a large change: where space is short, it lets the write-ahead log reuse its files. */
  async paceLog(execute: (statement: string) => Promise<unknown>): Promise<void> {
    if (await this.isShort()) await execute('CHECKPOINT');
  }
}
