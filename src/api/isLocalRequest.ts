import type { IncomingMessage } from 'node:http';

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

/**
 * Listening on loopback keeps out other machines, but not a web page in the user's own browser. Such a page gives
 * itself away by its Origin or, if it has pointed its own name at this machine, by the Host.
 */
export function isLocalRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return isLoopback(host.replace(/:\d+$/, '')) && (origin === undefined || origin === `http://${host}`);
}
