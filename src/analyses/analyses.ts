import { methodVersionsOf } from '../runs/outdatedRuns.js';
import { fromEachAnalysis } from './fromEachAnalysis.js';

export const ANALYSES = await fromEachAnalysis((description) => description.method());

/** By analysis name. */
export const METHOD_VERSIONS = methodVersionsOf(ANALYSES);
