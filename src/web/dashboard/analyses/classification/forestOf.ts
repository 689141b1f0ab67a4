import { resultOf, type ResultOf } from '../../api/resultOf.js';

/** The forest in the answer to a query of forest.graphql. */
export function forestOf<Data extends { run: unknown; geneSet: unknown }>(data: Data): ResultOf<Data> {
  const subset = data.geneSet as { classification?: ResultOf<Data> } | null;
  return subset?.classification ?? resultOf(data);
}
