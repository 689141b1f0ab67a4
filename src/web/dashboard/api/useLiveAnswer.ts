import { useEffect } from 'react';
import { type TypedDocumentNode, useClient, useSubscription } from 'urql';
import { useFreshAnswer } from './useAnswer.js';

type ById<Data> = TypedDocumentNode<Data, { id: string }>;

/**
 * The answer about a run or an import, asked for again whenever its subscription tells of a change. Polling as well
 * follows what the subscription does not, such as stages, and does without a WebSocket where a proxy allows none.
 */
export function useLiveAnswer<Data, Change>(
  id: string,
  { query, changes, isOpen }: { query: ById<Data>; changes: ById<Change>; isOpen: (data: Data) => boolean },
): Data {
  const client = useClient();
  const data = useFreshAnswer(query, { id }, { pollWhile: isOpen });
  const [{ data: change }] = useSubscription({ query: changes, variables: { id }, pause: !isOpen(data) });
  useEffect(() => {
    if (change) void client.query(query, { id }, { requestPolicy: 'network-only' }).toPromise();
  }, [change, client, query, id]);
  return data;
}
