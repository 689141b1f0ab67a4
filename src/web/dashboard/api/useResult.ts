import type { AnyVariables, TypedDocumentNode } from 'urql';
import { useRun } from '../runs/RunScope.js';
import { resultOf, type ResultOf } from './resultOf.js';
import { useAnswer } from './useAnswer.js';
import { type Connection, useWholeList } from './useWholeList.js';

/** What a query asks of the result of the run that is shown. */
export function useResult<Data extends { run: unknown }, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables?: NoInfer<Omit<Variables, 'id'>>,
): ResultOf<Data> {
  return resultOf(useAnswer(query, { ...variables, id: useRun().id } as never));
}

/** Every node of one of that result's lists. */
export function useResultList<Data extends { run: unknown }, Variables extends AnyVariables, Node>(
  query: TypedDocumentNode<Data, Variables>,
  pick: (result: ResultOf<Data>) => Connection<Node>,
  variables?: NoInfer<Omit<Variables, 'id'>>,
): Node[] {
  return useWholeList(query, { ...variables, id: useRun().id } as never, (data) => pick(resultOf(data)));
}
