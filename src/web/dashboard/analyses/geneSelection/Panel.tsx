import { Fragment, type ReactNode } from 'react';
import { Figure } from '../../figures/Figure.js';
import type { ChosenPanelFragment } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { RowLink, TermLink } from '../../parts/links.js';
import { CarryGenes } from '../../results/genes.js';
import { useRun } from '../../runs/RunScope.js';
import { number, percent, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatNumber, rowName } from '../../wording.js';
import { ForestFigures } from '../classification/Forest.js';
import { drawPanelSizes } from './drawPanelSizes.js';

const withCommas = (items: ReactNode[]): ReactNode =>
  items.map((item, index) => (
    <Fragment key={index}>
      {index > 0 && ', '}
      {item}
    </Fragment>
  ));

export function Panel({ panel }: { panel: ChosenPanelFragment }): ReactNode {
  const { name: annotations, ontology } = useRun().annotations!;
  const genes = tableOf(panel.genes, [
    text('Gene', ({ row }) => rowName(row), { show: ({ row }) => <RowLink row={row} annotations={annotations} /> }),
    text('Name', ({ row }) => row.gene?.name, { width: 200 }),
    text('Highest in', ({ highestIn }) => highestIn),
    percent('Folds', ({ foldShare }) => foldShare, { hint: 'The share of folds that chose it too' }),
    text('Stands for', ({ terms }) => terms.map(({ name }) => name).join('; '), {
      width: 280,
      show: ({ terms }) => withCommas(terms.map((term) => <TermLink term={term} ontology={ontology.name} />)),
    }),
    text(
      'Near substitutes',
      ({ substitutes }) =>
        substitutes.map(({ row, correlation }) => `${rowName(row)} (${formatNumber(correlation)})`).join('; '),
      {
        width: 240,
        hint: 'Genes of the union that correlate with it at 0.8 or more, the closest first',
        show: ({ substitutes }) =>
          withCommas(substitutes.map(({ row }) => <RowLink row={row} annotations={annotations} />)),
      },
    ),
  ]);
  return (
    <>
      <TableCard
        title="Genes of the panel"
        caption="Those that lasted longest in the elimination come first."
        controls={<CarryGenes id={panel.id} replicable />}
        {...genes}
        visibleRows={12}
      />
      <Figure
        title="Accuracy by the size of the panel"
        caption="The size was chosen in folds of the training samples. The unseen samples had no part in that."
        draw={drawPanelSizes}
        data={{ panel }}
        table={tableOf(panel.curve, [
          number('Genes', ({ geneCount }) => geneCount),
          percent('Unseen samples', ({ accuracy }) => accuracy),
          percent('Training folds', ({ trainingAccuracy }) => trainingAccuracy),
        ])}
      />
      <Boundary>
        <ForestFigures id={panel.id} />
      </Boundary>
    </>
  );
}
