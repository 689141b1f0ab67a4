import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { useSession } from '../api/Session.js';
import { dataOf } from '../api/useAction.js';
import { useBinding } from '../forms/Binding.js';
import { CheckField } from '../forms/fields.js';
import { DeleteRunDocument } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { DialogButton } from '../parts/Dialog.js';

export function DeleteRun({ id }: { id: string }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const { may } = useSession();
  const dependents = useBinding(false);
  if (!may('deleteRun')) return null;

  async function remove(): Promise<void> {
    await dataOf(client.mutation(DeleteRunDocument, { id, dependents: dependents.value }));
    await navigate('/runs');
  }
  return (
    <DialogButton label="Delete this run" title="Delete this run?" icon="trash" compact>
      {() => (
        <ActionForm label="Delete" danger action={remove}>
          <p>Its result is lost, and links to it stop working.</p>
          <CheckField label="Also delete the runs that rest on it" bind={dependents} />
        </ActionForm>
      )}
    </DialogButton>
  );
}
