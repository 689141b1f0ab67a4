import type { IncomingMessage, Server } from 'node:http';
import type { GraphQLError, GraphQLFormattedError, GraphQLSchema } from 'graphql';
import { CloseCode, type Context as SocketContext, type Disposable } from 'graphql-ws';
import { type Extra, useServer } from 'graphql-ws/use/ws';
import { type WebSocket, WebSocketServer } from 'ws';
import { readSettings } from '../settings.js';
import type { Gate } from './access/Gate.js';
import type { Caller } from './access/roles.js';
import { watchAccess } from './access/watchAccess.js';
import { Context, type Services } from './Context.js';
import { describeError, httpStatusOf, presentError } from './presentError.js';

const GREETING_MS = 10_000;
/** What a socket may send before it has shown a token. */
const MAX_GREETING_BYTES = 2 ** 16;
const TRY_AGAIN_LATER = 1013;

type Client = SocketContext<Record<string, unknown> | undefined, Extra>;

function authorizationOf({ connectionParams }: Client): string | undefined {
  const value = connectionParams?.authorization ?? connectionParams?.Authorization;
  return typeof value === 'string' ? value : undefined;
}

/** Clients of graphql-ws give up after `Unauthorized`, and connect again after the other code. */
function dismiss(socket: WebSocket, error: unknown): void {
  const { code } = describeError(error);
  socket.close(code === 'UNAUTHENTICATED' ? CloseCode.Unauthorized : TRY_AGAIN_LATER, code);
}

function present(errors: readonly GraphQLError[]): GraphQLFormattedError[] {
  return errors.map((error) => presentError(error.toJSON(), error));
}

/** Serves graphql-ws on `/graphql`, under the same rules as HTTP. */
export function serveSockets(
  server: Server,
  { schema, services, gate }: { schema: GraphQLSchema; services: Services; gate: Gate },
): Disposable {
  const screen = async (request: IncomingMessage): Promise<void> => {
    await gate.screen(request);
    gate.requireOrigin(request);
  };
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: readSettings().maxRequestMegabytes * 2 ** 20,
    verifyClient: ({ req }, answer) =>
      void screen(req).then(
        () => answer(true),
        (error: unknown) => answer(false, httpStatusOf(describeError(error).code)),
      ),
  });
  const greeted = new WeakSet<WebSocket>();
  sockets.on('connection', (socket, { socket: stream }) => {
    const limit = stream.bytesRead + MAX_GREETING_BYTES;
    stream.on('data', () => !greeted.has(socket) && stream.bytesRead > limit && socket.terminate());
  });

  /** Null once the socket is closing, after which graphql-ws sends nothing on it. */
  const identify = (client: Client): Promise<Caller | null> =>
    gate.identify(client.extra.request, authorizationOf(client)).catch((error: unknown) => {
      dismiss(client.extra.socket, error);
      return null;
    });

  return useServer(
    {
      schema,
      connectionInitWaitTimeout: GREETING_MS,
      async onConnect(client) {
        const { socket, request } = client.extra;
        if (!(await identify(client)) || socket.readyState !== socket.OPEN) return false;
        greeted.add(socket);
        const identifyAgain = (): Promise<Caller> => gate.identify(request, authorizationOf(client));
        watchAccess(socket, identifyAgain, (refusal) => dismiss(socket, refusal));
        return true;
      },
      async context(client) {
        const caller = await gate.identify(client.extra.request, authorizationOf(client));
        return new Context(services, new AbortController().signal, caller);
      },
      async onNext(client, _id, _payload, _args, { data, errors }) {
        await identify(client);
        return { data, errors: errors && present(errors) };
      },
      onError: (_client, _id, _payload, errors) => present(errors),
    },
    sockets,
  );
}
