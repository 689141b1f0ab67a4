import { setMaxListeners } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import { type ExecutionArgs, GraphQLError, type GraphQLFormattedError, type GraphQLSchema, validate } from 'graphql';
import { CloseCode, type Context as SocketContext, type Disposable, type SubscribePayload } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';
import type { Caller } from '../resolving/Caller.js';
import { Context, type Services } from '../resolving/Context.js';
import type { Gate } from './access/Gate.js';
import { watchAccess } from './access/watchAccess.js';
import { parseWithinLimits } from './limits/parseWithinLimits.js';
import { openSockets } from './monitoring/metrics.js';
import { recordRequest, type RequestRecord } from './monitoring/recordRequest.js';
import { describeError, excuseFaults, httpStatusOf, presentError } from './presentError.js';

const GREETING_MS = 10_000;
/** What a socket may send before it has shown a token. */
const MAX_GREETING_BYTES = 2 ** 16;
const MAX_OPERATIONS = 1000;
const TRY_AGAIN_LATER = 1013;

type Client = SocketContext<Record<string, unknown> | undefined, Extra>;
type Notes = Pick<RequestRecord, 'startedAt' | 'caller' | 'errors'>;

interface Parts {
  schema: GraphQLSchema;
  services: Services;
  gate: Gate;
}

function identify({ connectionParams, extra }: Client, gate: Gate): Promise<Caller> {
  const authorization = connectionParams?.authorization ?? connectionParams?.Authorization;
  return gate.identify(extra.request, typeof authorization === 'string' ? authorization : undefined);
}

/** Clients of graphql-ws give up after `Unauthorized`, and connect again after the other code. Nothing more is sent. */
function dismiss(socket: WebSocket, error: unknown): void {
  const { code } = describeError(error).extensions;
  socket.close(code === 'UNAUTHENTICATED' ? CloseCode.Unauthorized : TRY_AGAIN_LATER, code);
}

function present(errors: readonly GraphQLError[]): GraphQLFormattedError[] {
  return errors.map((error) => presentError(error.toJSON(), error));
}

function withCode(code: string, { message, source, positions }: GraphQLError): GraphQLError {
  return new GraphQLError(message, { source, positions, extensions: { code } });
}

function asGraphQLError(error: unknown): GraphQLError {
  if (error instanceof GraphQLError) return withCode('GRAPHQL_PARSE_FAILED', error);
  const { message, extensions } = describeError(error);
  return new GraphQLError(message, { originalError: new OntomicsError(extensions.code, message) });
}

/** Watches a new socket until it closes, and returns the signal of that. */
function supervise(socket: WebSocket, { socket: stream }: IncomingMessage, isGreeted: () => boolean): AbortSignal {
  const limit = stream.bytesRead + MAX_GREETING_BYTES;
  stream.on('data', () => !isGreeted() && stream.bytesRead > limit && socket.terminate());
  // These are the client's, such as too long a message. ws closes with the cause; graphql-ws would print a fault.
  socket.removeAllListeners('error').on('error', () => undefined);
  const left = new AbortController();
  setMaxListeners(0, left.signal);
  openSockets.inc();
  socket.once('close', () => {
    openSockets.dec();
    left.abort();
  });
  return left.signal;
}

/** Serves graphql-ws on `/graphql`, under the same rules as HTTP. */
export function serveSockets(server: Server, { schema, services, gate }: Parts): Disposable {
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: readSettings().maxRequestMegabytes * 2 ** 20,
    verifyClient: ({ req }, answer) =>
      void gate
        .screen(req)
        .then(() => gate.requireOrigin(req))
        .then(
          () => answer(true),
          (error: unknown) => answer(false, httpStatusOf(describeError(error).extensions.code)),
        ),
  });
  const greeted = new WeakSet<WebSocket>();
  const leaving = new WeakMap<WebSocket, AbortSignal>();
  const notes = new WeakMap<SubscribePayload, Notes>();

  const prepare = async (client: Client, payload: SubscribePayload): Promise<ExecutionArgs | GraphQLError[]> => {
    const caller = (notes.get(payload)!.caller = await identify(client, gate));
    if (Object.keys(client.subscriptions).length > MAX_OPERATIONS) {
      throw new OntomicsError('TOO_LARGE', `A socket may have at most ${MAX_OPERATIONS} operations under way.`);
    }
    const document = parseWithinLimits(schema, payload);
    const problems = validate(schema, document);
    if (problems.length > 0) return problems.map((problem) => withCode('GRAPHQL_VALIDATION_FAILED', problem));
    const contextValue = new Context(services, leaving.get(client.extra.socket)!, caller);
    return { schema, document, contextValue, operationName: payload.operationName, variableValues: payload.variables };
  };
  const record = ({ extra }: Client, payload: SubscribePayload): void => {
    const request = { route: 'socket', status: 200, address: extra.request.socket.remoteAddress };
    if (notes.has(payload)) recordRequest({ ...request, operation: payload.operationName, ...notes.get(payload)! });
    notes.delete(payload);
  };

  const disposable = useServer(
    {
      isProd: true,
      connectionInitWaitTimeout: GREETING_MS,
      async onConnect(client) {
        const { socket } = client.extra;
        await identify(client, gate).catch((error: unknown) => dismiss(socket, error));
        if (socket.readyState !== socket.OPEN) return false;
        greeted.add(socket);
        watchAccess(
          socket,
          () => identify(client, gate),
          (refusal) => dismiss(socket, refusal),
        );
        return true;
      },
      onSubscribe(client, _id, payload) {
        notes.set(payload, { startedAt: performance.now() });
        return prepare(client, payload).catch((error: unknown) => [asGraphQLError(error)]);
      },
      async onNext(client, _id, payload, { contextValue }, { data, errors }) {
        await identify(client, gate).catch((error: unknown) => dismiss(client.extra.socket, error));
        await excuseFaults(errors ?? [], contextValue as Context);
        const { budget } = contextValue as Context;
        const answer = budget.refusal
          ? { errors: [describeError(budget.refusal)] }
          : { data, errors: errors && present(errors) };
        budget.renew();
        notes.get(payload)!.errors = answer.errors;
        return answer;
      },
      onError(client, _id, payload, errors) {
        const presented = (notes.get(payload)!.errors = present(errors));
        record(client, payload);
        return presented;
      },
      onComplete: (client, _id, payload) => record(client, payload),
    },
    sockets,
  );
  sockets.on('connection', (socket, request) =>
    leaving.set(
      socket,
      supervise(socket, request, () => greeted.has(socket)),
    ),
  );
  return disposable;
}
