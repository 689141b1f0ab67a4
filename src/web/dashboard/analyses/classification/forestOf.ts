import { resultOf, type ResultOf } from '../../api/resultOf.js';
import type { ForestQuery } from '../../generated/operations.js';

/** The forest in the answer to a query that took the id of its run, or of its subset or panel. */
export function forestOf<Data extends { run: unknown; geneSet: unknown }>(data: Data): ResultOf<Data> {
  const subset = data.geneSet as { classification?: ResultOf<Data> } | null;
  return subset?.classification ?? resultOf(data);
}

export type TestedForest = ResultOf<ForestQuery>;
