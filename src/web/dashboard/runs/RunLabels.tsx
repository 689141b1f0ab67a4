import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { useSession } from '../api/Session.js';
import { dataOf, useAction } from '../api/useAction.js';
import { useChanges } from '../forms/Binding.js';
import { TextField } from '../forms/fields.js';
import { type RunChanges, type RunSummaryFragment, UpdateRunDocument } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { DialogButton } from '../parts/Dialog.js';
import { Icon } from '../parts/Icon.js';
import { ErrorNotice } from '../parts/Notice.js';

interface Props {
  run: Pick<RunSummaryFragment, 'id' | 'title' | 'note' | 'starred'>;
}

function useUpdate(id: string): (changes: RunChanges) => Promise<unknown> {
  const client = useClient();
  return (changes) => dataOf(client.mutation(UpdateRunDocument, { id, changes }));
}

export function Star({ run: { id, starred } }: Props): ReactNode {
  const update = useUpdate(id);
  const { error, perform } = useAction();
  if (!useSession().may('updateRun')) return starred && <span className="badge">Starred</span>;
  return (
    <>
      <ErrorNotice error={error} />
      <button
        className="quiet star"
        aria-label="Star"
        title="Star"
        aria-pressed={starred}
        onClick={() => perform(() => update({ starred: !starred }))}
      >
        <Icon name="star" />
      </button>
    </>
  );
}

function Labels({ run: { id, title, note }, onDone }: Props & { onDone: () => void }): ReactNode {
  const update = useUpdate(id);
  const { field, changes } = useChanges<RunChanges>({ title, note });
  return (
    <ActionForm label="Save" action={() => update(changes).then(onDone)}>
      <TextField
        label="Title"
        bind={field('title')}
        hint="Leave it empty for one that is made from the run's settings."
      />
      <TextField label="Note" lines={4} bind={field('note')} />
    </ActionForm>
  );
}

export function EditRun({ run }: Props): ReactNode {
  return (
    useSession().may('updateRun') && (
      <DialogButton label="Rename or annotate this run" title="Rename or annotate this run" icon="text" compact>
        {(close) => <Labels run={run} onDone={close} />}
      </DialogButton>
    )
  );
}
