import { type Client as Socket, createClient } from 'graphql-ws';
import { createContext } from 'react';
import { cacheExchange, Client, CombinedError, fetchExchange, subscriptionExchange } from 'urql';
import { authorization, socketUrl } from '../../token.js';

// It opens with the first subscription and closes after the last. A run outlives a restart of the server, so it retries.
const createSocket = (): Socket =>
  createClient({
    url: socketUrl,
    connectionParams: () => authorization(),
    retryAttempts: Infinity,
    retryWait: () => new Promise((resolve) => setTimeout(resolve, 2000)),
    shouldRetry: () => true,
  });

/** A client with an empty cache. */
export function connect(): Client {
  const socket = createSocket();
  return new Client({
    url: '/graphql',
    suspense: true,
    preferGetMethod: false,
    fetchOptions: () => ({ headers: authorization() }),
    exchanges: [
      cacheExchange,
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: ({ query = '', variables }) => ({
          subscribe: (sink) => ({ unsubscribe: socket.subscribe({ query, variables }, sink) }),
        }),
      }),
    ],
  });
}

/** Forgets every answer, errors and the viewer among them, so that all is asked for again. */
export const Reconnect = createContext(() => {});

export function isUnauthenticated(error: unknown): boolean {
  return error instanceof CombinedError && error.graphQLErrors[0]?.extensions.code === 'UNAUTHENTICATED';
}
