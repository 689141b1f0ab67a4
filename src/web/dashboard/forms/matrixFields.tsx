import type { ReactNode } from 'react';
import { useAction } from '../api/useAction.js';
import type { MatrixInput, SampleFilter } from '../generated/operations.js';
import { Icon } from '../parts/Icon.js';
import { ErrorNotice, Notice } from '../parts/Notice.js';
import { useCatalog } from '../start/useCatalog.js';
import { type Binding, fieldsOf, inputFields, itemOf, type Optional } from './Binding.js';
import { ChipsField, ListField, NumberField, SelectField } from './fields.js';
import { RowFields } from './RowFields.js';
import { type Choices, useChoices, useChoicesLoader } from './startingPoints.js';

/** What was chosen for one dataset does not fit another, so `onChange` gets the new one's choices to start afresh from. */
export function DatasetField({
  label = 'Dataset',
  value,
  onChange,
}: {
  label?: string;
  value: string;
  onChange: (choices: Choices) => void;
}): ReactNode {
  const load = useChoicesLoader();
  const { error, perform } = useAction();
  const names = useCatalog().datasets.map(({ name }) => name);
  return (
    <>
      <SelectField
        label={label}
        options={names}
        bind={{ value, set: (name) => perform(() => load(name!).then(onChange)) }}
      />
      <ErrorNotice error={error} />
    </>
  );
}

export const WITHOUT_ANNOTATIONS = 'None: keep the rows as they are';

export function AnnotationsField({
  label = 'Annotations',
  bind,
  none,
}: {
  label?: string;
  bind: Optional<string>;
  none?: string;
}): ReactNode {
  const options = new Map(
    useCatalog().annotationSets.map(({ name, ontology }) => [name, `${name} (${ontology.name})`]),
  );
  return <SelectField label={label} options={options} none={none} bind={bind} />;
}

export function levelOptions({ attributes }: Choices, attribute: string): Map<string, string> {
  const levels = attributes.find(({ name }) => name === attribute)?.levels ?? [];
  return new Map(levels.map(({ value, sampleCount }) => [value, `${value} (${sampleCount})`]));
}

export const attributeNames = ({ attributes }: Choices): string[] => attributes.map(({ name }) => name);

export function SampleFilters({ dataset, bind }: { dataset: string; bind: Optional<SampleFilter[]> }): ReactNode {
  const choices = useChoices(dataset);
  const filters = bind.value ?? [];
  const unused = attributeNames(choices).filter((name) => !filters.some(({ attribute }) => attribute === name));
  const everyLevel = (attribute: string): SampleFilter => ({
    attribute,
    values: [...levelOptions(choices, attribute).keys()],
  });
  return (
    <div className="stack wide">
      {filters.map(({ attribute }, index) => {
        const filter = itemOf({ value: filters, set: (changed) => bind.set(changed) }, index);
        return (
          <div className="filter-row" key={index}>
            <SelectField
              label="Only samples whose"
              options={[attribute, ...unused]}
              bind={{ value: attribute, set: (name) => filter.set(everyLevel(name!)) }}
            />
            <ChipsField
              label="is one of"
              options={levelOptions(choices, attribute)}
              bind={fieldsOf(filter)('values')}
            />
            <button
              type="button"
              className="quiet"
              aria-label={`Remove the filter on ${attribute}`}
              onClick={() => bind.set(filters.toSpliced(index, 1))}
            >
              <Icon name="close" />
            </button>
          </div>
        );
      })}
      {unused.length > 0 && (
        <div>
          <button type="button" onClick={() => bind.set([...filters, everyLevel(unused[0])])}>
            <Icon name="plus" />
            Filter the samples
          </button>
        </div>
      )}
    </div>
  );
}

/** What the rows are, the sample filters, and a note of any genes that were carried over. */
export function MatrixScope({ bind }: { bind: Binding<MatrixInput> }): ReactNode {
  const field = fieldsOf(bind);
  const useAll = (
    <button type="button" onClick={() => field('genesFrom').set(undefined)}>
      Use all genes
    </button>
  );
  return (
    <>
      {bind.value.genesFrom && (
        <div className="wide">
          <Notice action={useAll}>Only the genes that were carried over from an earlier result are analysed.</Notice>
        </div>
      )}
      <RowFields bind={bind} />
      <SampleFilters dataset={bind.value.dataset} bind={field('samples')} />
    </>
  );
}

export function MatrixSettings({
  bind,
  ordered,
  tested,
}: {
  bind: Binding<MatrixInput>;
  ordered?: boolean;
  tested?: boolean;
}): ReactNode {
  const choices = useChoices(bind.value.dataset);
  const field = inputFields(bind, 'MatrixInput');
  return (
    <>
      <h3>Genes and values</h3>
      <NumberField label="Most variable rows" none="All" bind={field('topVariable')} hint="Keep only this many." />
      <NumberField label="Missing values allowed" bind={field('maxMissing')} hint="As a share of a row." />
      {choices.valueKind === 'COUNTS' && (
        <SelectField
          label="Library sizes"
          options={{
            ...(tested && { TWO_PASS_TMM: 'TMM without the genes that change' }),
            TMM: 'TMM, as in edgeR',
            CPM: 'Plain sums',
          }}
          bind={{ ...field('normalization'), usual: tested ? 'TWO_PASS_TMM' : 'TMM' }}
        />
      )}
      {ordered && (
        <SelectField
          label="Order samples by"
          options={attributeNames(choices)}
          none="The file's order"
          bind={field('orderBy')}
        />
      )}
      <ListField label="Only these genes" bind={field('genes')} hint="Symbols, accessions or row labels." />
      <ListField
        label="Only these samples"
        separator={/[\n\t]/}
        bind={field('sampleNames')}
        hint="One name on each line."
      />
    </>
  );
}
