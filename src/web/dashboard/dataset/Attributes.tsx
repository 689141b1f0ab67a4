import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { useSession } from '../api/Session.js';
import { dataOf } from '../api/useAction.js';
import { useChanges } from '../forms/Binding.js';
import { ListField, SelectField, TextField } from '../forms/fields.js';
import {
  type AttributeChanges,
  DeleteAttributeDocument,
  type SheetAttributeFragment,
  UpdateAttributeDocument,
} from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { Card } from '../parts/Card.js';
import { Delete } from '../parts/Delete.js';
import { DialogButton } from '../parts/Dialog.js';
import { counted } from '../wording.js';
import { ATTRIBUTE_KINDS } from './kinds.js';
import { useSheet } from './useSheet.js';

const LEVELS_SHOWN = 8;

function EditAttribute({
  dataset,
  attribute,
  onDone,
}: {
  dataset: string;
  attribute: SheetAttributeFragment;
  onDone: () => void;
}): ReactNode {
  const client = useClient();
  const levels = attribute.levels.map(({ value }) => value);
  const { name, kind, reference } = attribute;
  const { field, changes: edited } = useChanges<AttributeChanges>({ name, kind, reference, levels });
  const isOrdered = field('kind').value === 'ORDERED';
  const changes = { ...edited, levels: isOrdered ? edited.levels : undefined };
  return (
    <ActionForm
      label="Save"
      action={() =>
        dataOf(client.mutation(UpdateAttributeDocument, { dataset, attribute: attribute.name, changes })).then(onDone)
      }
    >
      <TextField label="Name" required bind={field('name')} />
      <SelectField
        label="Kind"
        options={ATTRIBUTE_KINDS}
        bind={field('kind')}
        hint="As a covariate, numbers are a slope and labels are groups."
      />
      {isOrdered && <ListField label="Order" bind={field('levels')} separator={/\n/} hint="One level on each line." />}
      <SelectField
        label="Reference level"
        options={levels}
        bind={field('reference')}
        hint="The others are compared with it."
      />
    </ActionForm>
  );
}

export function Attributes({ dataset }: { dataset: string }): ReactNode {
  const { attributes, subject } = useSheet(dataset);
  const { may } = useSession();
  if (attributes.length === 0) return null;
  return (
    <Card title="Attributes">
      <ul className="list">
        {attributes.map((attribute) => {
          const { name, kind, levels } = attribute;
          const shown = levels.slice(0, LEVELS_SHOWN).map(({ value, sampleCount }) => `${value} (${sampleCount})`);
          return (
            <li key={name}>
              <div>
                <strong>{name}</strong> <span className="badge">{ATTRIBUTE_KINDS[kind]}</span>{' '}
                {name === subject && <span className="badge note">Subject</span>}
                <small>
                  {counted(levels.length, 'level')}: {shown.join(', ')}
                  {levels.length > LEVELS_SHOWN && '…'}
                </small>
              </div>
              <div className="actions">
                {may('updateAttribute') && (
                  <DialogButton label={`Edit ${name}`} title={`Edit ${name}`} icon="edit" compact>
                    {(close) => <EditAttribute dataset={dataset} attribute={attribute} onDone={close} />}
                  </DialogButton>
                )}
                {may('deleteAttribute') && (
                  <Delete<{ dataset: string; attribute: string }>
                    what={`the attribute “${name}”`}
                    mutation={DeleteAttributeDocument}
                    variables={{ dataset, attribute: name }}
                  />
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
