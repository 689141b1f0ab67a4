import type { ReactNode } from 'react';
import { fieldsOf, useBinding } from '../forms/Binding.js';
import { ChipsField, SelectField } from '../forms/fields.js';
import type { ColumnFragment, DatasetImportInput } from '../generated/operations.js';
import { Card } from '../parts/Card.js';

type Choice = Pick<DatasetImportInput, 'labelColumn' | 'sampleColumns'>;

interface Props {
  columns: ColumnFragment[];
  input: DatasetImportInput;
  /** Whether the files were refused for want of this choice. */
  isNeeded: boolean;
  onChange: (input: DatasetImportInput) => void;
}

/** The user's last word on which column labels the rows, and which are samples. */
export function ColumnChoice({ columns, input, isNeeded, onChange }: Props): ReactNode {
  const namesOf = (...roles: ColumnFragment['role'][]): string[] => [
    ...new Set(columns.filter(({ role }) => roles.includes(role)).map(({ name }) => name)),
  ];
  const usual = { labelColumn: namesOf('LABELS').at(0), sampleColumns: namesOf('VALUES') };
  const draft = useBinding<Choice>({});
  const field = fieldsOf(draft, usual);
  const labelColumn = draft.value.labelColumn ?? usual.labelColumn;
  const sampleColumns = draft.value.sampleColumns ?? usual.sampleColumns;
  const isStated = !!(input.labelColumn ?? input.sampleColumns);
  if (columns.length === 0 && !isStated) return null;

  const all = namesOf('LABELS', 'VALUES', 'SET_ASIDE', 'DOUBTFUL');
  const doubtful = namesOf('DOUBTFUL');
  const [rowNoun, columnNoun] = input.samplesInRows ? ['samples', 'genes'] : ['rows', 'samples'];
  return (
    <Card title="Columns">
      {columns.length > 0 && (
        <details open={isNeeded || isStated || namesOf('SET_ASIDE').length > 0}>
          <summary>Choose the labels and the {columnNoun}</summary>
          <div className="stack">
            <SelectField
              label={`Column that names the ${rowNoun}`}
              options={all}
              none={labelColumn === undefined ? 'None' : undefined}
              bind={field('labelColumn')}
            />
            <ChipsField
              label={`Columns that are ${columnNoun}`}
              options={all.filter((name) => name !== labelColumn)}
              bind={field('sampleColumns')}
              hint={
                doubtful.length > 0
                  ? `In doubt, and left out unless you tick them: ${doubtful.join(', ')}.`
                  : 'The others are set aside.'
              }
            />
          </div>
        </details>
      )}
      <div className="actions">
        {(isNeeded || Object.keys(draft.value).length > 0) && (
          <button
            className="primary"
            disabled={sampleColumns.length === 0}
            onClick={() => onChange({ ...input, labelColumn, sampleColumns })}
          >
            Use these columns
          </button>
        )}
        {isStated && (
          <button onClick={() => onChange({ ...input, labelColumn: undefined, sampleColumns: undefined })}>
            Undo my choice
          </button>
        )}
      </div>
    </Card>
  );
}
