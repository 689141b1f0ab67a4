import { judgeRuns, lookUpRun, startRun } from '../../analyses/askForRun.js';
import { associationsOf, checkDesign, groupSizesOf, pairingsOf } from '../../analyses/groups/examineDesign.js';
import { type PlainError, toPlainError } from '../../store/databaseErrors.js';
import { Store } from '../../store/Store.js';

/** What goes over all samples of a dataset before any run is queued. Each takes and gives plain data. */
export const JOBS = { lookUpRun, startRun, judgeRuns, checkDesign, groupSizesOf, associationsOf, pairingsOf };

export interface PlanningJob {
  storeUrl: string;
  name: keyof typeof JOBS;
  input: unknown;
}

export type PlanningAnswer = { output: unknown } | PlainError;

let store: Store | undefined;

export default async function doJob({ storeUrl, name, input }: PlanningJob): Promise<PlanningAnswer> {
  try {
    return { output: await JOBS[name]((store ??= new Store(storeUrl)), input as never) };
  } catch (error) {
    return toPlainError(error);
  }
}
