import { Piscina } from 'piscina';
import { OntomicsError } from '../../base/OntomicsError.js';
import type { Database, Store } from '../../store/Store.js';
import { JOBS, type PlanningAnswer, type PlanningJob } from './planningThread.js';

/** Up to these, a job takes less time than starting a thread does. */
const BRIEF = { samples: 500, inputValues: 5000 };
/** Longer than a pool keeps an idle connection, so that the thread's are closed before it ends. */
const IDLE_MS = 60_000;

type Jobs = typeof JOBS;

let threads: Piscina | undefined;

/** Does a job on a thread unless it is brief, so that the API keeps answering. */
export async function planAside<Name extends keyof Jobs>(
  store: Store,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
  { isBrief }: { isBrief: boolean },
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  type Output = Awaited<ReturnType<Jobs[Name]>>;
  if (isBrief) return (await JOBS[name](store, input as never)) as Output;
  const filename = new URL('./planningThread.js', import.meta.url).href;
  threads ??= new Piscina({ filename, minThreads: 0, maxThreads: 2, idleTimeout: IDLE_MS });
  const answer = (await threads.run({ storeUrl: store.url, name, input } satisfies PlanningJob)) as PlanningAnswer;
  if ('code' in answer) throw new OntomicsError(answer.code, answer.message);
  return answer.output as Output;
}

export function areFewSamples(count: number): boolean {
  return count <= BRIEF.samples;
}

/** Whether an input is short, and every dataset that it names small. */
export async function isBriefInput(db: Database, input: object): Promise<boolean> {
  const names: string[] = [];
  const waiting: unknown[] = [input];
  for (const value of waiting) {
    if (typeof value !== 'object' || value === null) continue;
    if (waiting.length + (Array.isArray(value) ? value.length : 0) > BRIEF.inputValues) return false;
    if ('dataset' in value) names.push(value.dataset as string);
    waiting.push(...(Object.values(value) as unknown[]));
  }
  return areSmallDatasets(db, { name: { in: names } });
}

export async function areSmallDatasets(
  db: Database,
  where: { name: { in: string[] } } | { id: { in: number[] } },
): Promise<boolean> {
  const { _max } = await db.dataset.aggregate({ where, _max: { sampleCount: true } });
  return areFewSamples(_max.sampleCount ?? 0);
}
