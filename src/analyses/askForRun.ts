// From an input to its run. Each export is a job for `planAside`.
import type { RunRequest } from '../runs/Analysis.js';
import { judgeRun, noteAsked } from '../runs/outdatedRuns.js';
import { checkRequest, findRun, requestRun } from '../runs/requestRun.js';
import type { Store } from '../store/Store.js';
import { ANALYSES, METHOD_VERSIONS } from './analyses.js';

export interface Asking {
  analysis: string;
  input: object;
}

/** On the API's own thread, starting a run takes up the plan that looking for it has just made. */
const planned = new WeakMap<object, RunRequest>();

async function plan({ db }: Store, { analysis, input }: Asking): Promise<RunRequest> {
  if (!planned.has(input)) {
    const request = await ANALYSES.find(({ name }) => name === analysis)!.request(db, input as never);
    planned.set(input, { ...request, asked: input });
  }
  return planned.get(input)!;
}

/** The id of the stored run. With `isWanted`, the input is noted as one that the run should go on answering. */
export async function lookUpRun(store: Store, asking: Asking & { isWanted: boolean }): Promise<number | null> {
  planned.delete(asking.input);
  const request = await plan(store, asking);
  const id = await findRun(store.db, request);
  if (id === null) return null;
  const wasOutdated = await judgeRun(store.db, ANALYSES, id);
  if (asking.isWanted || wasOutdated) await noteAsked(store.db, id, { request, wasOutdated });
  return id;
}

export async function startRun(store: Store, asking: Asking & { startedBy: string | null }): Promise<number> {
  return requestRun(store, await plan(store, asking), METHOD_VERSIONS, asking.startedBy);
}

/** Refuses what `startRun` would, and starts nothing. */
export async function checkRun(store: Store, asking: Asking): Promise<void> {
  await checkRequest(await plan(store, asking));
}

/** Whether each is outdated. */
export async function judgeRuns({ db }: Store, ids: readonly number[]): Promise<boolean[]> {
  const verdicts = [];
  for (const id of ids) verdicts.push(await judgeRun(db, ANALYSES, id));
  return verdicts;
}
