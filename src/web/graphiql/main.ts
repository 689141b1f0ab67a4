import { createGraphiQLFetcher } from '@graphiql/toolkit';
import { GraphiQL } from 'graphiql';
import 'graphiql/setup-workers/vite';
import 'graphiql/style.css';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { authorization, socketUrl, takeKeysFromLinks } from '../token.js';

const examples = import.meta.glob<string>('./examples/*.graphql', { query: '?raw', import: 'default', eager: true });

takeKeysFromLinks();
// It sends the token of the dashboard's sign-in, unless its Headers tab has another.
const fetcher = createGraphiQLFetcher({
  url: '/graphql',
  subscriptionUrl: socketUrl(),
  headers: authorization(),
  wsConnectionParams: authorization(),
  enableIncrementalDelivery: false,
});

// The dashboard's "Show query" hands a query over in the address's fragment. It gets the only tab, in a storage of this
// window's own, so that the tabs of earlier visits neither hide it nor are overwritten.
const handed = new URLSearchParams(location.hash.slice(1));
const query = handed.get('query');
const tabs = query
  ? { defaultTabs: [{ query, variables: handed.get('variables') }], storage: sessionStorage }
  : { defaultTabs: Object.values(examples).map((example) => ({ query: example })) };

createRoot(document.getElementById('graphiql')!).render(createElement(GraphiQL, { fetcher, ...tabs }));
