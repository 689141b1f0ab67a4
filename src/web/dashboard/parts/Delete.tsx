import { type ReactNode, use, useEffect, useState } from 'react';
import { type TypedDocumentNode, useClient } from 'urql';
import { Reconnect } from '../api/connect.js';
import { dataOf } from '../api/useAction.js';
import type { LossFragment } from '../generated/operations.js';
import { counted, errorMessage } from '../wording.js';
import { ActionForm } from './ActionForm.js';
import { DialogButton } from './Dialog.js';
import { RunLink } from './links.js';

type Loss = Pick<LossFragment, 'summary'> & Partial<LossFragment>;

interface Props<Variables> {
  /** For example "the dataset flu". */
  what: string;
  mutation: TypedDocumentNode<{ deletion: Loss }, Variables & { dryRun: boolean }>;
  variables: NoInfer<Variables>;
  onDeleted?: () => void;
}

function Confirmation<Variables extends object>({ mutation, variables, onDeleted }: Props<Variables>): ReactNode {
  const reconnect = use(Reconnect);
  const [{ summary, storedRuns }, setLoss] = useState<Loss>({ summary: 'Looking up what would go…' });
  const [dryRun] = useState({ ...variables, dryRun: true });
  // It is asked once, and not again of the client that follows the delete.
  const [client] = useState(useClient());
  useEffect(() => {
    dataOf(client.mutation(mutation, dryRun)).then(
      ({ deletion }) => setLoss(deletion),
      (error: unknown) => setLoss({ summary: errorMessage(error) }),
    );
  }, [client, mutation, dryRun]);

  async function remove(): Promise<void> {
    await dataOf(client.mutation(mutation, { ...dryRun, dryRun: false }));
    onDeleted?.();
    // Any cached answer may hold what has gone, and its name may come back for something else.
    reconnect();
  }
  return (
    <ActionForm label="Delete" danger action={remove}>
      <p>{summary}</p>
      {!!storedRuns?.totalCount && (
        <ul className="list" aria-label="The runs that go with it">
          {storedRuns.nodes.map((run) => (
            <li key={run.id}>
              <RunLink run={run} />
            </li>
          ))}
          {storedRuns.totalCount > storedRuns.nodes.length && (
            <li>{counted(storedRuns.totalCount - storedRuns.nodes.length, 'older run')}</li>
          )}
        </ul>
      )}
    </ActionForm>
  );
}

/** Says what would go, and deletes it once that is confirmed. */
export function Delete<Variables extends object>(props: Props<Variables>): ReactNode {
  return (
    <DialogButton label={`Delete ${props.what}`} title={`Delete ${props.what}?`} icon="trash" compact>
      {() => <Confirmation {...props} />}
    </DialogButton>
  );
}
