import { use } from 'react';
import { type AnyVariables, type Client, createRequest, type TypedDocumentNode, useClient } from 'urql';
import { useShownQuery } from './shownQueries.js';

export interface Connection<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const lists = new WeakMap<Client, Map<number, Promise<unknown[]>>>();

/** Every node of a list that never changes. The query takes `$after`, and `pick` finds the list in its answer. */
export function useEveryNode<Data, Variables extends AnyVariables, Node>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Node>,
): Node[] {
  const client = useClient();
  useShownQuery(query, variables);

  async function readPages(): Promise<Node[]> {
    const nodes: Node[] = [];
    for (let after: string | null = null; ;) {
      const paged: Variables = { ...variables, after };
      const { data, error } = await client.query(query, paged);
      if (error) throw error;
      const page = pick(data!);
      nodes.push(...page.nodes);
      if (!page.pageInfo.hasNextPage) return nodes;
      after = page.pageInfo.endCursor;
    }
  }

  const known = lists.get(client) ?? lists.set(client, new Map()).get(client)!;
  const { key } = createRequest(query, variables);
  if (!known.has(key)) known.set(key, readPages());
  return use(known.get(key) as Promise<Node[]>);
}
