import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { useSession } from '../api/Session.js';
import { dataOf, useAction } from '../api/useAction.js';
import { useBinding } from '../forms/Binding.js';
import { TextField } from '../forms/fields.js';
import { useDraft } from '../forms/useDraft.js';
import { SetAttributesDocument } from '../generated/operations.js';
import { ActionForm } from '../parts/ActionForm.js';
import { DialogButton } from '../parts/Dialog.js';
import { ErrorNotice, Notice } from '../parts/Notice.js';
import { type Column, tableOf, text } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { counted } from '../wording.js';
import { Attributes } from './Attributes.js';
import { useSheet } from './useSheet.js';

/** Unsaved values, by attribute and then by the sample's position. */
type Edits = Map<string, Map<number, string>>;

function AddAttribute({ onAdd }: { onAdd: (name: string) => void }): ReactNode {
  const name = useBinding('');
  return (
    <DialogButton label="Add an attribute" title="Add an attribute" icon="plus">
      {(close) => (
        <ActionForm label="Add" action={() => Promise.resolve(onAdd(name.value.trim())).then(close)}>
          <TextField label="Name" required bind={name} hint="It becomes a column of the table, for you to fill in." />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function Samples({ dataset }: { dataset: string }): ReactNode {
  const { id, sampleNames, attributes } = useSheet(dataset);
  const client = useClient();
  const editable = useSession().may('setAttribute');
  const { value: edits, set: setEdits, discard } = useDraft<Edits>(`samples ${id}`, new Map());
  const saving = useAction();
  const editCount = [...edits.values()].reduce((sum, { size }) => sum + size, 0);

  function attributeColumn(name: string): Column<number> {
    const stored = attributes.find((attribute) => attribute.name === name)?.values ?? [];
    const longest = stored.reduce((most, value) => Math.max(most, value?.length ?? 0), name.length);
    const column = text(name, (sample: number) => stored[sample], {
      width: Math.min(320, Math.max(110, 7 * longest + 44)),
    });
    function edit(sample: number, value: string): void {
      const changed = new Map(edits.get(name)).set(sample, value);
      if (value === (stored[sample] ?? '')) changed.delete(sample);
      setEdits(new Map(edits).set(name, changed));
    }
    const show = (sample: number): ReactNode => (
      <input
        aria-label={`${name} of ${sampleNames[sample]}`}
        className={edits.get(name)?.has(sample) ? 'changed' : undefined}
        value={edits.get(name)?.get(sample) ?? stored[sample] ?? ''}
        onChange={({ target }) => edit(sample, target.value)}
      />
    );
    return editable ? { ...column, show } : column;
  }

  async function save(): Promise<void> {
    const changes = [...edits]
      .filter(([, changed]) => changed.size > 0)
      .map(([attribute, changed]) => ({
        attribute,
        values: [...changed].map(([sample, value]) => ({ sample: sampleNames[sample], value })),
      }));
    await dataOf(client.mutation(SetAttributesDocument, { dataset, changes }, { additionalTypenames: ['Dataset'] }));
    discard();
  }

  const names = [...new Set([...attributes.map(({ name }) => name), ...edits.keys()])];
  const buttons = (
    <div className="actions">
      <button onClick={discard}>Discard</button>
      <button className="primary" disabled={saving.busy} onClick={() => saving.perform(save)}>
        Save
      </button>
    </div>
  );
  return (
    <>
      <TableCard
        title="Samples"
        caption={editable && 'Click a value to change it.'}
        controls={
          editable && (
            <AddAttribute onAdd={(name) => setEdits(new Map([[name, new Map<number, string>()], ...edits]))} />
          )
        }

        {...tableOf(
          [...sampleNames.keys()],
          [text('Sample', (sample) => sampleNames[sample], { width: 160 }), ...names.map(attributeColumn)],
        )}
      />
      {editCount > 0 && (
        <div className="unsaved">
          <ErrorNotice error={saving.error} />
          <Notice tone="warning" title={`${counted(editCount, 'change')} not saved yet`} action={buttons}>
            Runs that used a changed attribute stay readable, and are marked as outdated.
          </Notice>
        </div>
      )}
      <Attributes dataset={dataset} />
    </>
  );
}
