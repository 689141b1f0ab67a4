import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import { type Client, Provider } from 'urql';
import { storedToken, storeToken } from '../../token.js';
import { forgetDrafts } from '../forms/useDraft.js';
import { SignIn } from '../frame/SignIn.js';
import { ViewerDocument, type ViewerQuery } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { connect, isUnauthenticated, Reconnect } from './connect.js';
import { dataOf } from './useAction.js';

type Viewer = ViewerQuery['viewer'];

interface SessionState {
  viewer: Viewer;
  /** Whether the viewer may start runs and import. */
  mayChange: boolean;
  may: (mutation: string) => boolean;
  signOut: () => void;
}

interface Connection {
  client: Client;
  /** Null if a token is needed first. */
  viewer: Promise<Viewer | null>;
}

export const SessionContext = createContext<SessionState | null>(null);

export function useSession(): SessionState {
  return use(SessionContext)!;
}

async function findViewer(client: Client): Promise<Viewer | null> {
  // /healthz tells whether a token is needed without refusing the request, which a browser would log as an error.
  if (storedToken() === null) {
    const { tokenRequired } = (await (await fetch('/healthz')).json()) as { tokenRequired: boolean };
    if (tokenRequired) return null;
  }
  return dataOf(client.query(ViewerDocument, {})).then(
    ({ viewer }) => viewer,
    (error: unknown) => (isUnauthenticated(error) ? null : Promise.reject(error as Error)),
  );
}

function open(): Connection {
  const client = connect();
  return { client, viewer: findViewer(client) };
}

function Gate({ connection, children }: { connection: Connection; children: ReactNode }): ReactNode {
  const viewer = use(connection.viewer);
  const reconnect = use(Reconnect);
  const session = useMemo(
    (): SessionState | null =>
      viewer && {
        viewer,
        mayChange: viewer.role !== 'READER',
        may: (mutation) => viewer.mutations.includes(mutation),
        signOut() {
          storeToken(null);
          forgetDrafts();
          reconnect();
        },
      },
    [viewer, reconnect],
  );
  return session ? <SessionContext value={session}>{children}</SessionContext> : <SignIn />;
}

/** Gives its children the API and the viewer, after a sign-in if the server asks for one. */
export function Session({ children }: { children: ReactNode }): ReactNode {
  const [connection, setConnection] = useState(open);
  const [reconnect] = useState(() => () => setConnection(open()));
  return (
    <Provider value={connection.client}>
      <Reconnect value={reconnect}>
        <Boundary>
          <Gate connection={connection}>{children}</Gate>
        </Boundary>
      </Reconnect>
    </Provider>
  );
}
