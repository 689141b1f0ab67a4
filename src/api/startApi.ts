import { lookup } from 'node:dns/promises';
import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import cors from 'cors';
import express, { type Response } from 'express';
import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';
import { Context, type Services } from '../resolving/Context.js';
import { admitRequests, callerOf } from './access/admitRequests.js';
import { Gate } from './access/Gate.js';
import { isLoopback } from './access/origins.js';
import { answerError } from './answerError.js';
import { exportRoutes } from './exports/exportRoutes.js';
import { guardFields } from './guardFields.js';
import { healthRoute } from './healthRoute.js';
import { metricsRoute } from './monitoring/metrics.js';
import { observeRequests } from './monitoring/observeRequests.js';
import { pageRoutes } from './pageRoutes.js';
import { schema } from './schema.js';
import { serveHttpGraphQL } from './serveHttpGraphQL.js';
import { serveSockets } from './serveSockets.js';
import { uploadRoute } from './uploadRoute.js';

export interface ApiOptions {
  host: string;
  port: number;
  /** For one command's own use, so only its key gets in. */
  isPrivate?: boolean;
}

export interface Api {
  /** Where this machine reaches it. */
  url: string;
  ownerKey: string;
  linkKey: string;
  /** Whether it answers its own account, and its link's key, without a token. */
  isPersonal(): Promise<boolean>;
  /** Until this is called, `/healthz` answers 503. */
  markReady(): void;
  stop(): Promise<void>;
}

/** No other site may frame the pages, or load an answer as a script or an image, which sends no `Origin`. */
const BROWSER_RULES = {
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};

guardFields(schema);

function signalOfLeaving(response: Response): AbortSignal {
  const left = new AbortController();
  setMaxListeners(0, left.signal);
  response.on('close', () => left.abort());
  return left.signal;
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.message;
    throw new OntomicsError('SETUP', `Cannot listen on port ${port}: ${cause}.`);
  });
  const bound = server.address() as AddressInfo;
  const address = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
  return `http://${address.includes(':') ? `[${address}]` : address}:${bound.port}`;
}

export async function startApi(services: Services, { host, port, isPrivate }: ApiOptions): Promise<Api> {
  const { allowedOrigins } = readSettings();
  const { address } = await lookup(host).catch(() => {
    throw new OntomicsError('SETUP', `Cannot listen on "${host}": there is no such address.`);
  });
  const gate = new Gate(services.store.db, { mayBePersonal: isLoopback(address) && !isPrivate, allowedOrigins });
  const contextOf = (response: Response): Context =>
    new Context(services, signalOfLeaving(response), callerOf(response));

  const app = express().disable('x-powered-by');
  // An upload may take far longer than Node's five minutes. An idle connection outlasts a proxy's usual minute.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 75_000 }, app);
  const graphql = await serveHttpGraphQL(server, { schema, contextOf });

  let ready = false;
  app.use(observeRequests);
  app.use(async (request, response, next) => {
    response.set(BROWSER_RULES);
    await gate.screen(request);
    next();
  });
  app.use(cors({ origin: allowedOrigins, exposedHeaders: ['content-disposition', 'retry-after'], maxAge: 600 }));
  app.get(
    '/healthz',
    healthRoute(services.store, gate, () => ready),
  );
  app.get('/metrics', admitRequests(gate), metricsRoute(services.store));
  app.post('/uploads', admitRequests(gate, 'ANALYST'), uploadRoute(services.store));
  app.use('/graphql', admitRequests(gate), graphql.handlers);
  app.use(
    '/exports',
    admitRequests(gate),
    exportRoutes((_request, response) => contextOf(response)),
  );
  app.use(pageRoutes());
  app.use(answerError);

  const url = await listen(server, address, port);
  const sockets = serveSockets(server, { schema, services, gate });
  return {
    url,
    ownerKey: gate.ownerKey,
    linkKey: gate.linkKey,
    isPersonal: () => gate.isPersonal(),
    markReady: () => (ready = true),
    async stop() {
      await sockets.dispose();
      await graphql.stop();
    },
  };
}
