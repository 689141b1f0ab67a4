import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from 'urql';
import { runAddress } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import { useSession } from '../api/Session.js';
import { dataOf, useAction } from '../api/useAction.js';
import { useLiveAnswer } from '../api/useLiveAnswer.js';
import { CancelRunDocument, RetryRunDocument, RunChangedDocument, RunDocument } from '../generated/operations.js';
import { ErrorNotice, Notice } from '../parts/Notice.js';
import { Progress } from '../parts/Progress.js';
import { type Run, RunScope } from './RunScope.js';
import { StatusBadge } from './StatusBadge.js';
import { isUnfinished } from './statuses.js';

export function useLiveRun(id: string): Run | null {
  return useLiveAnswer(id, {
    query: RunDocument,
    changes: RunChangedDocument,
    isOpen: ({ run }) => !!run && isUnfinished(run),
  }).run;
}

function Unfinished({ run }: { run: Run }): ReactNode {
  const analyses = useAnalyses();
  const client = useClient();
  const cancel = (): Promise<unknown> => dataOf(client.mutation(CancelRunDocument, { id: run.id }));
  return (
    <Progress task={run} onCancel={useSession().may('cancelRun') && cancel}>
      <p className="muted">It goes on if you leave. The result will be at this address.</p>
      {run.stages.length > 0 && (
        <ul className="list" aria-label="The runs that it rests on">
          {run.stages.map((stage) => (
            <li key={stage.id}>
              <Link to={runAddress(stage.id)}>
                {analyses[stage.analysis].name} {stage.dataset && `of ${stage.dataset.name}`}
              </Link>
              <StatusBadge {...stage} />
            </li>
          ))}
        </ul>
      )}
    </Progress>
  );
}

function Stopped({ run: { id, error } }: { run: Run }): ReactNode {
  const client = useClient();
  const retrying = useAction();
  const retry = useSession().may('retryRun') && (
    <button
      disabled={retrying.busy}
      onClick={() => retrying.perform(() => dataOf(client.mutation(RetryRunDocument, { id })))}
    >
      Start it again
    </button>
  );
  return (
    <>
      <Notice
        tone={error ? 'error' : 'warning'}
        title={error ? 'This run failed' : 'This run was cancelled'}
        action={retry}
      >
        {error?.message ?? 'It was stopped before it had a result.'}
      </Notice>
      <ErrorNotice error={retrying.error} />
    </>
  );
}

/** Its children once the run has succeeded, and until then where it stands. */
export function RunState({ run, children }: { run: Run; children: ReactNode }): ReactNode {
  if (run.status === 'SUCCEEDED') return <RunScope value={run}>{children}</RunScope>;
  return isUnfinished(run) ? <Unfinished run={run} /> : <Stopped run={run} />;
}
