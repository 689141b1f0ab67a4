import { Component, type ReactNode, Suspense, use } from 'react';
import { isUnauthenticated, Reconnect } from '../api/connect.js';
import { errorMessage } from '../wording.js';
import { Notice } from './Notice.js';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="spinner" />
      Loading…
    </div>
  );
}

class Catcher extends Component<{ onRetry: () => void; children: ReactNode }, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    const retry = (): void => {
      this.props.onRetry();
      this.setState({ error: null });
    };
    return (
      <Notice
        tone="error"
        title="This could not be shown"
        action={<button onClick={retry}>{isUnauthenticated(this.state.error) ? 'Sign in again' : 'Try again'}</button>}
      >
        {errorMessage(this.state.error)}
      </Notice>
    );
  }
}

/** Stands in for its children while their data loads, or if it cannot be had. */
export function Boundary({ children }: { children: ReactNode }): ReactNode {
  return (
    <Catcher onRetry={use(Reconnect)}>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </Catcher>
  );
}
