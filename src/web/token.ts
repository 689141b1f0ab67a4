// The dashboard and GraphiQL share one sign-in.
const KEY = 'ontomics:token';

export const SOCKET_URL = `${location.origin.replace(/^http/, 'ws')}/graphql`;

export function storedToken(): string | null {
  return localStorage.getItem(KEY);
}

export function storeToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
}

/** The headers of an HTTP request, and equally the parameters of a WebSocket connection. */
export function authorization(token = storedToken()): Record<string, string> {
  return token === null ? {} : { authorization: `Bearer ${token}` };
}
