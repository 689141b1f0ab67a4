// The dashboard and GraphiQL share one sign-in.
const KEY = 'ontomics:token';

export const socketUrl = (): string => `${location.origin.replace(/^http/, 'ws')}/graphql`;

export function storedToken(): string | null {
  return localStorage.getItem(KEY);
}

export function storeToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
}

/** Keeps the key of the link that `ontomics serve` prints, and takes it out of the address. Returns whether there was one. */
function takeKeyFromAddress(): boolean {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const key = fragment.get('key');
  if (key === null) return false;
  if (/^\w+$/.test(key)) storeToken(key);
  fragment.delete('key');
  history.replaceState(history.state, '', location.pathname + location.search + (fragment.size ? `#${fragment}` : ''));
  return true;
}

/** For a page to call before it asks the server. A link that is pasted over the same page does not load it anew. */
export function takeKeysFromLinks(): void {
  takeKeyFromAddress();
  addEventListener('hashchange', () => takeKeyFromAddress() && location.reload());
}

/** The headers of an HTTP request, and equally the parameters of a WebSocket connection. */
export function authorization(token = storedToken()): Record<string, string> {
  return token === null ? {} : { authorization: `Bearer ${token}` };
}
