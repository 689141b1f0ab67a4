import type { IncomingMessage } from 'node:http';

const PROXY_HEADERS = ['forwarded', 'via', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto', 'x-real-ip'];

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

/**
 * Listening on loopback keeps out other machines, but not a proxy, nor a web page that has pointed its own name at
 * this machine. They give themselves away by their headers.
 */
export function isLocalRequest({ headers }: IncomingMessage): boolean {
  return isLoopback((headers.host ?? '').replace(/:\d+$/, '')) && !PROXY_HEADERS.some((name) => name in headers);
}

/** Whether a request comes from no web page, from one of the server's own, or from an allowed one. */
export function hasAllowedOrigin({ headers }: IncomingMessage, allowedOrigins: readonly string[]): boolean {
  const { origin } = headers;
  if (origin === undefined || allowedOrigins.includes(origin)) return true;
  return [headers.host, headers['x-forwarded-host']].includes(origin.replace(/^https?:\/\//, ''));
}
