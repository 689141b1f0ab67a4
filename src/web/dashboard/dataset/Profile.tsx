import type { ReactNode } from 'react';
import { useAnswer } from '../api/useAnswer.js';
import { Figure } from '../figures/Figure.js';
import { GeneValuesDocument, type GroupsInput, RowValuesDocument, type ValueKind } from '../generated/operations.js';
import { Picker } from '../parts/Picker.js';
import { type Column, number, text } from '../tables/columns.js';
import { drawExpression, type Expression } from './drawExpression.js';
import { timeOf, useGrouping } from './grouping.js';
import { type SampleSheet, useSheet } from './useSheet.js';

interface Props {
  dataset: string;
  /** Of the gene or row. */
  name: string;
  /** Show only the samples of this comparison, by its groups. */
  within?: GroupsInput;
}

const GENE_SCALES: Record<ValueKind, string> = {
  COUNTS: 'log₂(CPM + 1)',
  LINEAR: 'log₂(value + 1)',
  LOG: 'log expression',
};

function isWithin(
  { matrix, attribute, levels }: GroupsInput,
  { attributes, sampleNames }: SampleSheet,
  sample: number,
): boolean {
  const filters = [...(matrix.samples ?? []), ...(levels ? [{ attribute, values: levels }] : [])];
  const passes = filters.every(({ attribute, values }) => {
    const current = attributes.find(({ name }) => name === attribute);
    return !current || values.includes(current.values[sample] ?? '');
  });
  return passes && (matrix.sampleNames?.includes(sampleNames[sample]) ?? true);
}

/** One value for each of a dataset's samples, by an attribute. */
export function Profile(
  props: Props & { values: (number | null)[]; valuesLabel: string; caption?: ReactNode },
): ReactNode {
  const { dataset, name, within, values, valuesLabel, caption } = props;
  const sheet = useSheet(dataset);
  const across = useGrouping(dataset, { parameter: `by-${dataset}`, usual: within?.attribute ?? timeOf(sheet) });
  const colours = useGrouping(dataset, {
    parameter: `colour-${dataset}`,
    usual: across.grouping?.ordered ? undefined : '',
  });
  const samples = sheet.sampleNames.flatMap((name, index) =>
    values[index] != null && (!within || isWithin(within, sheet, index)) ? { name, value: values[index] } : [],
  );
  const columns: Column<Expression['samples'][number]>[] = [
    text('Sample', (row) => row.name),
    ...[across, colours].flatMap(({ grouping }) =>
      grouping ? text(grouping.name, (row: { name: string }) => grouping.levelOf.get(row.name)) : [],
    ),
    number(valuesLabel, (row) => row.value),
  ];
  return (
    <Figure
      title={`${name} in ${dataset}`}
      caption={caption}
      controls={
        sheet.attributes.length > 0 && (
          <>
            <Picker label="Group by" {...across.choice} />
            <Picker label="Colour by" {...colours.choice} />
          </>
        )
      }
      draw={drawExpression}
      data={{ samples, across: across.grouping, colours: colours.grouping, valuesLabel: `${name}, ${valuesLabel}` }}
      table={{ rows: samples, columns }}
      empty="It has no value in these samples."
    />
  );
}

export function GeneProfile({
  annotations,
  accession,
  ...props
}: Props & { annotations: string; accession: string }): ReactNode {
  const { valueKind } = useSheet(props.dataset);
  const found = useAnswer(GeneValuesDocument, { dataset: props.dataset, annotations, accession }).gene?.expression
    .nodes[0];
  const caption =
    found && `Each point is a sample, from the row ${found.labels.join(' and ')}. Thick lines are medians.`;
  return <Profile {...props} values={found?.values ?? []} valuesLabel={GENE_SCALES[valueKind]} caption={caption} />;
}

export function RowProfile({ label, ...props }: Props & { label: string }): ReactNode {
  const { valueKind } = useSheet(props.dataset);
  const rows = useAnswer(RowValuesDocument, { dataset: props.dataset, label }).dataset?.profiles ?? [];
  const isCounts = valueKind === 'COUNTS';
  const scaled = (value: number | null): number | null =>
    value === null || valueKind === 'LOG' ? value : Math.log2(Math.max(0, value) + 1);
  // Nothing tells which of several rows with one label is meant, so all are shown.
  return (rows.length > 0 ? rows : [{ values: [] }]).map(({ values }, index) => (
    <Profile
      key={index}
      {...props}
      name={rows.length > 1 ? `${props.name}, row ${index + 1} of ${rows.length} with this label` : props.name}
      values={values.map(scaled)}
      valuesLabel={isCounts ? 'log₂(count + 1)' : GENE_SCALES[valueKind]}
      caption={`Each point is a sample${isCounts ? '. The counts are as imported, not divided by library size' : ''}.`}
    />
  ));
}
