/** The part of a union of answers that has the field. */
type Having<Union, Field extends string> = Extract<Union, Record<Field, unknown>>;

export type ResultOf<Data extends { run: unknown }> = NonNullable<Having<Data['run'], 'result'>['result']>;

/** The result in the answer to `run(id:) { ... on SomeRun { result } }`, for a run that is known to have succeeded. */
export function resultOf<Data extends { run: unknown }>({ run }: Data): ResultOf<Data> {
  const { result } = (run ?? {}) as { result?: ResultOf<Data> };
  if (!result) throw new Error('This run has been deleted.');
  return result;
}

/** The same for `geneSet(id:) { ... on SomeSet { field } }`. */
export function setOf<Data extends { geneSet: object | null }, Field extends string>(
  { geneSet }: Data,
  field: Field,
): Having<Data['geneSet'], Field> {
  if (!geneSet || !(field in geneSet)) throw new Error('There is no such set of genes.');
  return geneSet as Having<Data['geneSet'], Field>;
}
