import { request } from 'node:http';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';

export const socketUrl = (client) => `${client.url.replace('http', 'ws')}/graphql`;

/** A graphql-ws client with the token of a `TestClient`. */
export const socketsOf = (client, options?) =>
  createClient({
    url: socketUrl(client),
    webSocketImpl: WebSocket,
    connectionParams: client.credentials,
    retryAttempts: 0,
    ...options,
  });

/** An operation's first answer over a socket, shaped as over HTTP; `closed` has the code if the socket was closed. */
export async function sendOverSocket(client, query, variables?) {
  const sockets = socketsOf(client);
  try {
    for await (const answer of sockets.iterate({ query, variables })) return answer;
  } catch (failure) {
    return Array.isArray(failure) ? { errors: failure } : { closed: failure.code };
  } finally {
    await Promise.resolve(sockets.dispose()).catch(() => undefined);
  }
}

export const codesOf = ({ errors = [] }) => [...new Set(errors.map(({ extensions }) => extensions.code))];

/** A request with headers that `fetch` would not send, such as a false Host or Content-Length. */
export function rawRequest(client, path, { method = 'POST', body = '', ...headers } = {}) {
  return new Promise((resolve, reject) => {
    const options = { method, headers: { ...client.credentials, ...headers }, agent: false };
    const sent = request(client.url + path, options, async (response) => {
      const text = (await response.toArray()).join('');
      const code = response.headers['content-type']?.includes('json') ? codesOf(JSON.parse(text))[0] : undefined;
      resolve({ status: response.statusCode, code, headers: response.headers });
      sent.destroy();
    });
    sent.on('error', reject).end(body);
  });
}

/** The HTTP status of a WebSocket handshake with these headers. */
export function handshake(client, headers) {
  return new Promise((resolve) => {
    const socket = new WebSocket(socketUrl(client), 'graphql-transport-ws', { headers });
    socket.on('open', () => resolve(socket.close() ?? 101));
    socket.on('error', ({ message }) => resolve(Number(/\d{3}/.exec(message)?.[0])));
  });
}
