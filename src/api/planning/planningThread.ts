import { judgeRuns, lookUpRun, startRun } from '../../analyses/askForRun.js';
import { associationsOf, checkDesign, groupSizesOf, pairingsOf } from '../../analyses/groups/examineDesign.js';
import { type ErrorCode, OntomicsError } from '../../OntomicsError.js';
import { Store } from '../../store/Store.js';

/** What goes over all samples of a dataset before any run is queued. Each takes and gives plain data. */
export const JOBS = { lookUpRun, startRun, judgeRuns, checkDesign, groupSizesOf, associationsOf, pairingsOf };

export interface PlanningJob {
  storeUrl: string;
  name: keyof typeof JOBS;
  input: unknown;
}

/** Errors lose their class between threads, so one that is meant for the user is sent as data. */
export type PlanningAnswer = { output: unknown } | { code: ErrorCode; message: string };

let store: Store | undefined;

export default async function doJob({ storeUrl, name, input }: PlanningJob): Promise<PlanningAnswer> {
  try {
    return { output: await JOBS[name]((store ??= new Store(storeUrl)), input as never) };
  } catch (error) {
    if (!(error instanceof OntomicsError)) throw error;
    return { code: error.code, message: error.message };
  }
}
