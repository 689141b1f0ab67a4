import { createGraphiQLFetcher } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { authorization, SOCKET_URL } from '../token.js';

const examples = import.meta.glob<string>('./examples/*.graphql', { query: '?raw', import: 'default', eager: true });

// It sends the token of the dashboard's sign-in, unless its Headers tab has another.
const fetcher = createGraphiQLFetcher({
  url: '/graphql',
  subscriptionUrl: SOCKET_URL,
  headers: authorization(),
  wsConnectionParams: authorization(),
  enableIncrementalDelivery: false,
});

// The dashboard's "Show query" hands a query over in the address's fragment.
const handed = new URLSearchParams(location.hash.slice(1));

createRoot(document.getElementById('graphiql')!).render(
  createElement(GraphiQL, {
    fetcher,
    defaultTabs: Object.values(examples).map((query) => ({ query })),
    initialQuery: handed.get('query') ?? undefined,
    initialVariables: handed.get('variables') ?? undefined,
  }),
);
