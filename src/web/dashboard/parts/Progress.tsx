import type { ReactNode } from 'react';
import { useAction } from '../api/useAction.js';
import type { RunStatus } from '../generated/operations.js';
import { capitalized, formatPercent } from '../wording.js';
import { ErrorNotice } from './Notice.js';

interface Props {
  task: { status: RunStatus; progress: number; step: string | null };
  onCancel?: false | (() => Promise<unknown>);
  children?: ReactNode;
}

/** How far a run, an import or an upload has come. */
export function Progress({ task: { status, progress, step }, onCancel, children }: Props): ReactNode {
  const cancelling = useAction();
  return (
    <div className="card progress">
      <div className="actions">
        <h2 role="status">{status === 'QUEUED' ? 'Waiting for its turn' : capitalized(step ?? 'Running')}</h2>
        <div className="actions">
          <span className="muted">{formatPercent(progress, 0)}</span>
          {onCancel && (
            <button disabled={cancelling.busy} onClick={() => cancelling.perform(onCancel)}>
              Cancel
            </button>
          )}
        </div>
      </div>
      <progress value={progress} aria-label="Progress" />
      <ErrorNotice error={cancelling.error} />
      {children}
    </div>
  );
}
