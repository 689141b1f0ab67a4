import { type ReactNode, useEffect, useState } from 'react';
import { type TypedDocumentNode, useClient } from 'urql';
import { dataOf } from '../api/useAction.js';
import { errorMessage } from '../wording.js';
import { ActionForm } from './ActionForm.js';
import { DialogButton } from './Dialog.js';

interface Props<Variables> {
  /** For example "the dataset flu". */
  what: string;
  mutation: TypedDocumentNode<{ deletion: { summary: string } }, Variables & { dryRun: boolean }>;
  variables: NoInfer<Variables>;
  onDeleted?: () => void;
}

/** What a delete may take with it; urql asks again for the cached answers that hold these. */
const AFFECTED = { additionalTypenames: ['Dataset', 'AnnotationSet', 'Ontology', 'Collection', 'RunConnection'] };

function Confirmation<Variables extends object>({ mutation, variables, onDeleted }: Props<Variables>): ReactNode {
  const client = useClient();
  const [summary, setSummary] = useState('Looking up what would go…');
  const [dryRun] = useState({ ...variables, dryRun: true });
  useEffect(() => {
    dataOf(client.mutation(mutation, dryRun)).then(
      ({ deletion }) => setSummary(deletion.summary),
      (error: unknown) => setSummary(errorMessage(error)),
    );
  }, [client, mutation, dryRun]);

  return (
    <ActionForm
      label="Delete"
      danger
      action={() => dataOf(client.mutation(mutation, { ...dryRun, dryRun: false }, AFFECTED)).then(onDeleted)}
    >
      <p>{summary}</p>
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
