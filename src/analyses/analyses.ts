import { methodVersionsOf } from '../runs/outdatedRuns.js';
import * as descriptions from './list.js';

export const ANALYSES = await Promise.all(Object.values(descriptions).map((description) => description.method()));

/** By analysis name. */
export const METHOD_VERSIONS = methodVersionsOf(ANALYSES);
