import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';

/** Holds every process that the work starts to one core. */
export async function onOneCore(work) {
  const allow = (cores) => execFileSync('taskset', ['--pid', '--cpu-list', cores, String(process.pid)]);
  const all = `0-${availableParallelism() - 1}`;
  allow('0');
  return work().finally(() => allow(all));
}
