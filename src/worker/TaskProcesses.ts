import { type ChildProcess, fork } from 'node:child_process';
import { packagePath } from '../base/packageFiles.js';
import type { Assignment, Outcome, ProgressReport } from './messages.js';

/** A process that has been used is ended after this long without work, which returns its memory. */
const IDLE_MS = 30_000;
/** After a run this large it is ended at once, since the next may need that memory. A part's is kept for the next part. */
const LARGE_BYTES = 2 ** 30;

interface Watch {
  onProgress: (report: ProgressReport) => void;
  /** Kills the process, which rolls back whatever it was writing. */
  signal: AbortSignal;
}

function outcomeOf(child: ChildProcess, assignment: Assignment, { onProgress, signal }: Watch): Promise<Outcome> {
  return new Promise((resolve) => {
    const kill = (): void => void child.kill('SIGKILL');
    const end = (outcome: Outcome): void => {
      child.off('message', onMessage).off('close', onClose);
      signal.removeEventListener('abort', kill);
      resolve(outcome);
    };
    const onMessage = (report: Outcome | ProgressReport): void => ('kind' in report ? end(report) : onProgress(report));
    const onClose = (code: number | null, cause: string | null): void =>
      end({ kind: 'crashed', cause: cause ?? `exit code ${code}` });
    child.on('message', onMessage).on('close', onClose).send(assignment);
    signal.addEventListener('abort', kill);
    if (signal.aborted) kill();
  });
}

/** After anything but success or a mistake of the user's, the process is in no known state. */
function isReusableAfter(outcome: Outcome): boolean {
  return outcome.kind === 'failed'
    ? !outcome.fault && outcome.failure.code !== 'OUT_OF_MEMORY'
    : outcome.kind === 'succeeded';
}

/** Gives each attempt a process to itself, so that one that dies, as for lack of memory, takes no other with it. */
export class TaskProcesses {
  private readonly idle = new Map<ChildProcess, NodeJS.Timeout | undefined>();
  /** The busy processes that will be free for other work afterwards. */
  private willBeKept = 0;

  constructor() {
    this.haveOneReady();
  }

  async perform(assignment: Assignment, watch: Watch): Promise<Outcome> {
    const child = [...this.idle.keys()].at(-1) ?? this.fork();
    this.forget(child);
    const { kind, expectedBytes } = assignment.attempt;
    const isWorthKeeping = kind === 'PART' || expectedBytes < LARGE_BYTES;
    if (isWorthKeeping) this.willBeKept++;
    else this.haveOneReady();
    const outcome = await outcomeOf(child, assignment, watch);
    if (isWorthKeeping) this.willBeKept--;
    if (isWorthKeeping && isReusableAfter(outcome) && !child.killed) this.keep(child);
    else this.replace(child);
    return outcome;
  }

  endIdle(): void {
    for (const child of this.idle.keys()) this.end(child);
  }

  private fork(): ChildProcess {
    const child = fork(packagePath('dist/worker/taskProcess.js'), { stdio: ['ignore', 2, 2, 'ipc'] });
    // A process that cannot be started or written to also closes, which is what counts.
    return child.on('error', () => undefined).on('exit', () => this.forget(child));
  }

  private keep(child: ChildProcess): void {
    const timer = setTimeout(() => this.replace(child), IDLE_MS);
    this.idle.set(child, timer);
  }

  /** Loading the program takes as long as a small run. */
  private haveOneReady(): void {
    if (this.willBeKept + this.idle.size === 0) this.idle.set(this.fork(), undefined);
  }

  private replace(child: ChildProcess): void {
    this.end(child);
    this.haveOneReady();
  }

  private end(child: ChildProcess): void {
    this.forget(child);
    child.kill('SIGKILL');
  }

  private forget(child: ChildProcess): void {
    clearTimeout(this.idle.get(child));
    this.idle.delete(child);
  }
}
