import { randomUUID } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloServerPluginDrainHttpServer } from '@apollo/server/plugin/drainHttpServer';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type ErrorRequestHandler, type Response } from 'express';
import type { GraphQLError, GraphQLFormattedError } from 'graphql';
import type { Disposable } from 'graphql-ws';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { type ErrorCode, OntomicsError } from '../OntomicsError.js';
import { Context, type Services } from './Context.js';
import { exportRoutes } from './exports/exportRoutes.js';
import { isLocalRequest } from './isLocalRequest.js';
import { pageRoutes } from './pageRoutes.js';
import { describeError, presentError } from './presentError.js';
import { schema } from './schema.js';
import { uploadRoute } from './uploadRoute.js';

/** Room for the scores of every human gene several times over. */
const MAX_REQUEST_BYTES = 32 * 2 ** 20;
const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  INTERNAL_SERVER_ERROR: 500,
};

export interface Api {
  url: string;
  /** Tells this server from another that may later have its port. */
  instance: string;
  /** Until this is called, `/healthz` answers 503. */
  markReady(): void;
  stop(): Promise<void>;
}

const answerError: ErrorRequestHandler = (error: Error & { status?: number }, request, response, next) => {
  if (response.headersSent) return next(error);
  if (request.socket.destroyed) return;
  // Express's own errors about a request, such as bad JSON, carry a status and are safe to show.
  const isAboutRequest = error.status !== undefined && error.status < 500;
  const { code, message } = describeError(
    isAboutRequest ? new OntomicsError(error.status === 413 ? 'TOO_LARGE' : 'BAD_USER_INPUT', error.message) : error,
  );
  response.status(HTTP_STATUS[code] ?? 400).json({ errors: [{ message, extensions: { code } }] });
};

function signalOfLeaving(response: Response): AbortSignal {
  const left = new AbortController();
  setMaxListeners(0, left.signal);
  response.on('close', () => left.abort());
  return left.signal;
}

function serveSubscriptions(server: Server, services: Services): Disposable {
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: MAX_REQUEST_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }) => isLocalRequest(req),
  });
  const present = (errors: readonly GraphQLError[]): GraphQLFormattedError[] =>
    errors.map((error) => presentError(error.toJSON(), error));
  return useServer(
    {
      schema,
      context: () => new Context(services, new AbortController().signal),
      onNext: (_socket, _id, _payload, _args, { data, errors }) => ({ data, errors: errors && present(errors) }),
      onError: (_socket, _id, _payload, errors) => present(errors),
    },
    sockets,
  );
}

async function listen(server: Server, { host, port }: { host: string; port: number }): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.message;
    throw new OntomicsError('SETUP', `Cannot listen on port ${port}: ${cause}.`);
  });
  const address = server.address() as AddressInfo;
  return `http://${address.family === 'IPv6' ? `[${address.address}]` : address.address}:${address.port}`;
}

export async function startApi(services: Services, address: { host: string; port: number }): Promise<Api> {
  const app = express().disable('x-powered-by');
  // An upload may take far longer than Node's five minutes.
  const server = createServer({ requestTimeout: 0 }, app);
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: presentError,
    plugins: [
      ApolloServerPluginDrainHttpServer({ httpServer: server, stopGracePeriodMillis: 2000 }),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();

  const instance = randomUUID();
  let ready = false;
  app.use((request, _response, next) => {
    const refusal = 'Ontomics answers only requests made on this machine, and none from pages of another origin.';
    next(isLocalRequest(request) ? undefined : new OntomicsError('FORBIDDEN', refusal));
  });
  app.get('/healthz', async (_request, response) => {
    const answers = ready && (await services.store.pool.query('SELECT').then(Boolean, () => false));
    response.status(answers ? 200 : 503).json({ ready: answers, instance });
  });
  app.post('/uploads', uploadRoute(services.store));
  app.use(
    '/graphql',
    express.json({ limit: MAX_REQUEST_BYTES }),
    // Apollo takes a request without a parsed body for a mistake in the server's own setup.
    (request, _response, next) => next(void (request.body ??= {})),
    expressMiddleware(apollo, { context: ({ res }) => Promise.resolve(new Context(services, signalOfLeaving(res))) }),
  );
  app.use(
    '/exports',
    exportRoutes((_request, response) => new Context(services, signalOfLeaving(response))),
  );
  app.use(pageRoutes());
  app.use(answerError);

  const url = await listen(server, address);
  const subscriptions = serveSubscriptions(server, services);
  return {
    url,
    instance,
    markReady: () => (ready = true),
    async stop() {
      await subscriptions.dispose();
      await apollo.stop();
    },
  };
}
