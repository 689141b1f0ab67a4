import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { useShownQuery } from '../api/shownQueries.js';
import { dataOf } from '../api/useAction.js';
import { type Binding, fieldsOf } from '../forms/Binding.js';
import { TextField } from '../forms/fields.js';
import { type DatasetImportInput, ImportDatasetDocument, type ReadingFragment } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { Card } from '../parts/Card.js';

export type Naming = Partial<Pick<DatasetImportInput, 'name' | 'study' | 'description'>>;

/** "liver" for "liver.counts.tsv.gz", and the folder's name for a file in one. */
export const nameAfter = (fileName: string): string => fileName.split('/')[0].replace(/(_series_matrix)?\..*$/, '');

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
