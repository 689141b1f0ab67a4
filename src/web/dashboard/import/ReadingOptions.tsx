import type { ReactNode } from 'react';
import { VALUE_KINDS } from '../dataset/kinds.js';
import { fieldsOf, useBinding } from '../forms/Binding.js';
import { CheckField, ListField, SelectField, TextField } from '../forms/fields.js';
import type { DatasetImportInput, ReadingFragment } from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { EncodingFields } from './EncodingFields.js';
import type { Import } from './ImportState.js';

interface Props {
  input: DatasetImportInput;
  /** Null while the files are being read, or if they were refused. */
  reading: ReadingFragment | null;
  problem: Import['problem'];
  fileNames: string[];
  onChange: (input: DatasetImportInput) => void;
}

const KNOWN_BY = {
  STATED: undefined,
  FORMAT: 'The format tells this.',
  GUESSED: 'Judged from the values. Please check it.',
};

/** The choices that change how the files are read. Each change makes a new preview, typed text once it is left. */
export function ReadingOptions({ input, reading, problem, fileNames, onChange }: Props): ReactNode {
  const typing = useBinding(input);
  const draft = typing.value;
  const typed = fieldsOf(typing);
  const chosen = fieldsOf(
    { value: draft, set: onChange },
    { values: reading?.valueKind, table: reading?.table, subject: reading?.subject },
  );
  const kindHint = reading?.valueKindSource
    ? KNOWN_BY[reading.valueKindSource]
    : 'The values do not tell. Please choose.';
  const tables = (reading ?? problem)?.tables ?? [];
  // A choice that made the preview fail stays in view, so that it can be undone.
  const subjects = reading?.attributes.map(({ name }) => name) ?? (input.subject ? [input.subject] : []);
  const needsMore = input.samplesInRows || input.missing || input.probeColumn || input.encoding || input.setAside;
  return (
    <Card title="How to read them">
      {(tables.length > 0 || input.table) && (
        <SelectField
          label="Table"
          options={tables.length > 0 ? tables : [input.table!]}
          none={reading ? undefined : 'Choose…'}
          bind={chosen('table')}
          hint="The worksheet, layer or measure to read."
        />
      )}
      <SelectField
        label="The values are"
        options={VALUE_KINDS}
        none={reading?.valueKind ? undefined : 'Choose…'}
        bind={chosen('values')}
        hint={reading && kindHint}
      />
      {subjects.length > 0 && (
        <SelectField
          label="Subject"
          options={subjects}
          none={input.subject ? 'Find it automatically' : reading?.subject ? undefined : 'None found'}
          bind={chosen('subject')}
          hint="The attribute that tells which samples come from one patient, donor or animal."
        />
      )}
      <details open={!!needsMore || problem?.cause.includes('encoding')}>
        <summary>More options</summary>
        <div className="stack" onBlur={() => draft !== input && onChange(draft)}>
          <CheckField label="Samples are in rows" bind={chosen('samplesInRows')} />
          <TextField
            label="Code for missing values"
            bind={typed('missing')}
            hint="Besides NA and empty cells, such as 999."
          />
          <TextField
            label="Column of genes"
            bind={typed('probeColumn')}
            hint="In the probe map, or else in the matrix."
          />
          <ListField
            label="Columns to set aside"
            separator={/\n/}
            bind={typed('setAside')}
            hint="One a line. A star stands for any text, as in *_pval."
          />
          <EncodingFields
            bind={{ value: draft, set: (encoding) => onChange({ ...draft, ...encoding }) }}
            fileNames={fileNames}
          />
        </div>
      </details>
    </Card>
  );
}
