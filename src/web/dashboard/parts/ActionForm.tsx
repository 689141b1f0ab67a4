import type { ReactNode } from 'react';
import { useAction } from '../api/useAction.js';
import { ErrorNotice } from './Notice.js';

interface Props {
  /** Of its button. */
  label: string;
  danger?: boolean;
  disabled?: boolean;
  action: () => Promise<unknown>;
  children: ReactNode;
}

/** A small form that does one thing, and shows why it could not. */
export function ActionForm({ label, danger, disabled, action, children }: Props): ReactNode {
  const { busy, error, perform } = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        perform(action);
      }}
    >
      {children}
      <ErrorNotice error={error} />
      <div className="actions">
        <button className={danger ? 'danger' : 'primary'} disabled={busy || disabled}>
          {label}
        </button>
      </div>
    </form>
  );
}
