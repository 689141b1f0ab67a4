import { useEffect } from 'react';
import { type AnyVariables, type RequestPolicy, type TypedDocumentNode, useQuery } from 'urql';
import { useShownQuery } from './shownQueries.js';

const POLLING_MILLISECONDS = 2000;

function useData<Data>(
  query: TypedDocumentNode<Data, never>,
  variables: AnyVariables,
  requestPolicy: RequestPolicy,
): { data: Data; ask: () => void } {
  const [{ data, error }, ask] = useQuery<Data>({ query, variables, requestPolicy });
  useShownQuery(query, variables);
  // An answer that is on the page stays there when only a later refresh has missed the server.
  if (error && !(data && error.networkError)) throw error;
  return { data: data!, ask };
}

/** The answer to a query about what never changes. The nearest `Boundary` shows the wait for it, and its error. */
export function useAnswer<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Data {
  return useData<Data>(query, variables, 'cache-first').data;
}

/** The same for what others may change: a cached answer is shown and asked for again, and again while `pollWhile` holds. */
export function useFreshAnswer<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { pollWhile }: { pollWhile?: (data: Data) => boolean } = {},
): Data {
  const { data, ask } = useData<Data>(query, variables, 'cache-and-network');
  const polling = pollWhile?.(data);
  useEffect(() => {
    if (!polling) return;
    const timer = setInterval(ask, POLLING_MILLISECONDS);
    return () => clearInterval(timer);
  }, [polling, ask]);
  return data;
}
