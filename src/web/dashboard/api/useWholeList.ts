import { use } from 'react';
import { type AnyVariables, type Client, createRequest, type TypedDocumentNode, useClient } from 'urql';
import { type Columns, inColumns } from './inColumns.js';
import { useShownQuery } from './shownQueries.js';
import { dataOf } from './useAction.js';

export interface Connection<Node> {
  nodes: Node[];
}

const lists = new WeakMap<Client, Map<number, Promise<unknown[]>>>();

/** Every node of a list that never changes, read in one request as its `columns`. `pick` finds the list in the answer. */
export function useWholeList<Data, Variables extends AnyVariables, Node>(
  written: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Node>,
): Node[] {
  const client = useClient();
  const { query, rowsOf } = inColumns(written);
  useShownQuery(query, variables);

  async function read(): Promise<unknown[]> {
    const list: object = pick(await dataOf(client.query<Data>(query, variables)));
    return rowsOf((list as { columns: Columns }).columns);
  }

  const known = lists.get(client) ?? lists.set(client, new Map()).get(client)!;
  const { key } = createRequest(query, variables);
  if (!known.has(key)) known.set(key, read());
  return use(known.get(key) as Promise<Node[]>);
}
