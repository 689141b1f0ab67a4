import { type ReactNode, use } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { datasetAddress } from '../addresses.js';
import { Reconnect } from '../api/connect.js';
import { dataOf } from '../api/useAction.js';
import { useChanges } from '../forms/Binding.js';
import { SelectField, TextField } from '../forms/fields.js';
import { type DatasetChanges, type DatasetQuery, UpdateDatasetDocument } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { VALUE_KINDS } from './kinds.js';
import { useSheet } from './useSheet.js';

export function EditDataset({
  dataset,
  onDone,
}: {
  dataset: NonNullable<DatasetQuery['dataset']>;
  onDone: () => void;
}): ReactNode {
  const { name, description, subject, study, valueKind } = dataset;
  const client = useClient();
  const reconnect = use(Reconnect);
  const navigate = useNavigate();
  const { attributes } = useSheet(name);
  const { field, changes } = useChanges<DatasetChanges>({
    name,
    description,
    subject,
    study: study?.name,
    values: valueKind,
  });

  async function save(): Promise<void> {
    const { updateDataset } = await dataOf(client.mutation(UpdateDatasetDocument, { name, changes }));
    onDone();
    if (updateDataset.name !== name) await navigate(datasetAddress(updateDataset.name), { replace: true });
    else if (!changes.values) return;
    // Answers are cached by the dataset's name, which another may now take, and rest on its kind of values.
    reconnect();
  }
  return (
    <ActionForm label="Save" action={save}>
      <TextField label="Name" required bind={field('name')} />
      <TextField label="Study" bind={field('study')} />
      <TextField label="Description" bind={field('description')} />
      <SelectField
        label="The values are"
        options={VALUE_KINDS}
        bind={field('values')}
        hint="A change makes this dataset's results outdated. “Read counts” also turns log2(count + 1) back into counts."
      />
      <SelectField
        label="Subject"
        options={attributes.map((attribute) => attribute.name)}
        none="None: samples are independent"
        bind={field('subject')}
        hint="The attribute that tells which samples come from one patient, donor or animal."
      />
    </ActionForm>
  );
}
