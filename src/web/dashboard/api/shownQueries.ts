import { useEffect } from 'react';
import { type AnyVariables, createRequest, type DocumentInput, type GraphQLRequest } from 'urql';

const mounted = new Set<{ request: GraphQLRequest }>();

/** Lists a query under "Show query" for as long as the component that asked it is on the page. */
export function useShownQuery(query: DocumentInput, variables: AnyVariables | null): void {
  const request = variables === null ? null : createRequest(query, variables);
  useEffect(() => {
    if (!request) return;
    const entry = { request };
    mounted.add(entry);
    return () => void mounted.delete(entry);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the key is a hash of the request
  }, [request?.key]);
}

export function shownQueries(): GraphQLRequest[] {
  return [...new Map([...mounted].map(({ request }) => [request.key, request])).values()];
}
