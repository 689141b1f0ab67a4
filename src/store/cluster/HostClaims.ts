import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { OntomicsError } from '../../base/OntomicsError.js';
import { readIfPresent } from './readIfPresent.js';

/** A claim holds this long without a server, which covers its start and a network file system's delay in showing it. */
const STARTING_MS = 120_000;

/** Several machines may be named `localhost`, and clones share an id. */
const thisHost = (): string => `${hostname()}\n${readIfPresent('/etc/machine-id') ?? ''}`;

/**
 * Says which machine runs a cluster. PostgreSQL's own lock names a process, which another machine takes for a dead
 * one. Every start adds a numbered file and the highest counts, so of two machines that race only one can succeed.
 */
export class HostClaims {
  constructor(private readonly path: string) {}

  /** The number of the claim that counts; 0 if there is none. */
  latest(): number {
    return Math.max(0, ...this.numbers());
  }

  /** Claims the cluster for this machine, unless another has it. `hasServer` tells whether PostgreSQL's lock is there. */
  take(hasServer: () => boolean): void {
    fs.mkdirSync(this.path, { recursive: true });
    for (;;) {
      const latest = this.latest();
      this.refuseOtherHost(latest, hasServer);
      if (this.add(latest + 1) && this.latest() === latest + 1) {
        for (const number of this.numbers()) if (number <= latest) fs.rmSync(this.fileOf(number), { force: true });
        return;
      }
    }
  }

  /** Lets another machine start at once, after the server of this claim has stopped. */
  async release(number: number): Promise<void> {
    await fs.promises.utimes(this.fileOf(number), 0, 0).catch(() => undefined);
  }

  private refuseOtherHost(number: number, hasServer: () => boolean): void {
    const host = readIfPresent(this.fileOf(number));
    if (host === null || host === thisHost()) return;
    const claimedAt = fs.statSync(this.fileOf(number), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - claimedAt > STARTING_MS && !hasServer()) return;
    throw new OntomicsError(
      'SETUP',
      `This store is in use on the machine "${host.split('\n')[0]}", and a second machine would corrupt it. ` +
        'Work there, or stop Ontomics there, or choose another --data-dir. ' +
        `If you are sure that no PostgreSQL runs on this folder anywhere, as after a crash, delete ${this.path}.`,
    );
  }

  /** A link appears whole or not at all, also over NFS. */
  private add(number: number): boolean {
    const draft = join(this.path, `draft-${randomUUID()}`);
    try {
      fs.writeFileSync(draft, thisHost());
      fs.linkSync(draft, this.fileOf(number));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  private numbers(): number[] {
    return fs.existsSync(this.path) ? fs.readdirSync(this.path).map(Number).filter(Number.isInteger) : [];
  }

  private fileOf(number: number): string {
    return join(this.path, String(number));
  }
}
