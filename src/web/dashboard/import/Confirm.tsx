import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { useShownQuery } from '../api/shownQueries.js';
import { dataOf } from '../api/useAction.js';
import { type Binding, fieldsOf } from '../forms/Binding.js';
import { TextField } from '../forms/fields.js';
import { forgetDrafts } from '../forms/useDraft.js';
import { type DatasetImportInput, ImportDatasetDocument, type ReadingFragment } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { Card } from '../parts/Card.js';
import { nameAfter } from './nameAfter.js';

export type Naming = Partial<Pick<DatasetImportInput, 'name' | 'study' | 'description'>>;

/** How the keys of an import's drafts begin. */
export const IMPORT_DRAFT = 'import';

interface Props {
  input: DatasetImportInput;
  reading: ReadingFragment;
  naming: Binding<Naming>;
  disabled: boolean;
}

export function Confirm({ input, reading, naming, disabled }: Props): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const usualName = nameAfter(reading.files.find(({ role }) => role === 'MATRIX')!.name);
  const field = fieldsOf(naming, { name: usualName, description: reading.title });

  const named = { ...input, ...naming.value, name: naming.value.name ?? usualName };
  useShownQuery(ImportDatasetDocument, { input: named });

  async function confirm(): Promise<void> {
    const { started } = await dataOf(client.mutation(ImportDatasetDocument, { input: named }));
    await navigate(`/imports/${started.id}`);
    forgetDrafts(IMPORT_DRAFT);
  }
  return (
    <Card title="Store it">
      <ActionForm label="Import" action={confirm} disabled={disabled || !reading.valueKind}>
        <TextField label="Name" bind={field('name')} />
        <TextField label="Study" bind={field('study')} hint="Optional. Datasets of one study are listed together." />
        <TextField label="Description" bind={field('description')} />
      </ActionForm>
    </Card>
  );
}
