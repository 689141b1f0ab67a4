import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';

/** Stands in for the public servers, as `--mirror` expects: https://HOST/PATH is at /HOST/PATH. Anything else is a 404. */
export class PublicMirror {
  /** By public address: the content, or a function that answers. */
  files = new Map();
  /** The public addresses that were asked for. */
  requests = [];
  tunnelCount = 0;
  url;

  private readonly server = createServer((request, response) => {
    const address = `https:/${request.url}`;
    this.requests.push(address);
    const file = this.files.get(address);
    if (typeof file === 'function') file(response);
    else response.writeHead(file === undefined ? 404 : 200).end(file);
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.server.address();
    this.url = `http://127.0.0.1:${port}`;
    // As a proxy, it leads only to itself.
    this.server.on('connect', (_, client) => {
      this.tunnelCount++;
      const inner = connect(port, '127.0.0.1');
      for (const socket of [client, inner]) socket.on('error', () => undefined);
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(inner).pipe(client);
    });
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}

export const redirectTo = (address) => (response) =>
  response.writeHead(302, { location: address.replace('https:/', '') }).end();

/** Promises all of the content, sends half and hangs up. */
export const cutShort = (content) => (response) => {
  response.writeHead(200, { 'content-length': content.length });
  response.write(content.slice(0, content.length / 2), () => response.destroy());
};

/** Gives each answer once, and the last from then on. */
export function inTurn(...answers) {
  return (response) => {
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    return typeof answer === 'function' ? answer(response) : response.end(answer);
  };
}
