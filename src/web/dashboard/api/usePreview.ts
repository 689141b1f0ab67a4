import { useEffect, useState } from 'react';
import {
  type AnyVariables,
  type CombinedError,
  createRequest,
  type TypedDocumentNode,
  useClient,
  useQuery,
} from 'urql';
import { useShownQuery } from './shownQueries.js';

const PAUSE_MILLISECONDS = 250;

interface Preview<Data> {
  data?: Data;
  error?: CombinedError;
  /** The answer is still that of earlier variables. */
  stale: boolean;
}

/** The answer to a query whose variables are being typed, asked once they rest. Null variables ask nothing. */
export function usePreview<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
): Preview<Data> {
  const client = useClient();
  useShownQuery(query, variables);
  const key = variables && createRequest(query, variables).key;
  const [answer, setAnswer] = useState<{ key?: unknown; data?: Data; error?: CombinedError }>({});

  useEffect(() => {
    if (!variables) return;
    let subscription: { unsubscribe(): void } | undefined;
    const timer = setTimeout(() => {
      subscription = client
        .query(query, variables, { requestPolicy: 'network-only' })
        .subscribe(({ data, error }) => setAnswer({ key, data, error }));
    }, PAUSE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      subscription?.unsubscribe();
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the key is a hash of the query and its variables
  }, [client, key]);

  // The server runs no effects when it draws figures, and nobody types there.
  const [{ data, error }] = useQuery<Data>({
    query,
    variables: variables ?? {},
    pause: !(variables && import.meta.env.SSR),
  });
  if (import.meta.env.SSR) return { data, error, stale: false };
  return variables ? { data: answer.data, error: answer.error, stale: answer.key !== key } : { stale: false };
}
