import { checkRun, judgeRuns, lookUpRun, startRun } from '../../analyses/askForRun.js';
import { associationsOf, checkDesign, groupSizesOf, pairingsOf } from '../../analyses/groups/examineDesign.js';
import { countSharedSamples, findAgreeingTerms } from '../../analyses/similar/examineSimilar.js';
import { scoreTerm } from '../../catalog/matrix/scoreTerm.js';
import { type PlainError, toPlainError } from '../../store/databaseErrors.js';
import { Store } from '../../store/Store.js';

/** What goes over all samples or genes of a dataset outside any run. Each takes and gives plain data. */
export const JOBS = {
  lookUpRun,
  startRun,
  checkRun,
  judgeRuns,
  checkDesign,
  groupSizesOf,
  associationsOf,
  pairingsOf,
  countSharedSamples,
  findAgreeingTerms,
  scoreTerm,
};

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
