import type { ReactNode } from 'react';
import { useResult, useResultList } from '../../api/useResult.js';
import { useGrouping } from '../../dataset/grouping.js';
import { drawBars } from '../../figures/drawBars.js';
import { Figure } from '../../figures/Figure.js';
import { type CheckedSampleFragment, QualityDocument, SampleQualitiesDocument } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { useComponents } from '../../results/components.js';
import { GeneFlow } from '../../results/GeneFlow.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, percent, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { counted } from '../../wording.js';
import { drawDistributions, drawLibrarySizes, drawSamplePca } from './drawQuality.js';

type Columns = Column<CheckedSampleFragment>[];

const SPREAD: Columns = [
  number('Minimum', (row) => row.distribution?.minimum),
  number('Lower quartile', (row) => row.distribution?.lowerQuartile),
  number('Median', (row) => row.distribution?.median),
  number('Upper quartile', (row) => row.distribution?.upperQuartile),
  number('Maximum', (row) => row.distribution?.maximum),
];

function ExplainedVariance({ explained }: { explained: number[] }): ReactNode {
  const bars = explained.slice(0, 5).map((share, index) => ({ name: `PC${index + 1}`, values: [100 * share] }));
  return (
    <Figure
      title="Variance by component"
      draw={drawBars}
      data={{ bars, axis: 'Share of the variance (%)' }}
      table={tableOf(bars, [text('Component', (bar) => bar.name), number('Percent', (bar) => bar.values[0])])}
    />
  );
}

export function QualityView(): ReactNode {
  const { dataset } = useRun();
  const { pca, outlierCount, accounting } = useResult(QualityDocument);
  const samples = useResultList(SampleQualitiesDocument, (result) => result.samples);
  const { grouping, choice } = useGrouping(dataset!.name, { parameter: 'colour' });
  const { across, upward, picker } = useComponents(samples[0].scores.length);
  const explained = pca?.explainedVariance ?? [];

  const named: Columns = [text('Sample', (row) => row.sample.name)];
  if (grouping) named.push(text(grouping.name, (row) => grouping.levelOf.get(row.sample.name)));
  const scores: Columns = samples[0].scores.map((_, index) => number(`PC${index + 1}`, (row) => row.scores[index]));
  const reads: Columns =
    samples[0].librarySize === null ? [] : [number('Reads', (row) => row.librarySize, { width: 128 })];

  return (
    <>
      <div className="with-side stretched">
        <Figure
          title="Sample PCA"
          caption="Samples that are alike lie close together. Computed on the most variable rows, up to 1,000."
          controls={
            <>
              <Picker label="Colour by" {...choice} />
              {picker}
            </>
          }
          draw={drawSamplePca}
          data={{ samples, grouping, explained, across, upward }}
          table={tableOf(pca ? samples : [], [...named, ...scores])}
          empty="Nothing varies between the samples."
        />
        <div className="stack">
          <ExplainedVariance explained={explained} />
          <GeneFlow accounting={accounting} />
        </div>
      </div>
      <Figure
        title="Value distributions"
        caption="Each box runs between a sample's quartiles, with a gap at the median; the line spans its range."
        draw={drawDistributions}
        data={{ samples, grouping }}
        table={tableOf(samples, [...named, ...SPREAD])}
      />
      {reads.length > 0 && (
        <Figure
          title="Library sizes"
          draw={drawLibrarySizes}
          data={{ samples, grouping }}
          table={tableOf(samples, [...named, ...reads])}
        />
      )}
      <TableCard
        title="Sample quality"
        caption={
          outlierCount > 0
            ? `${counted(outlierCount, 'sample stands', 'samples stand')} out, listed first.`
            : 'No sample stands out.'
        }

        {...tableOf(
          samples.toSorted((a, b) => Number(b.outlier) - Number(a.outlier)),
          [
            named[0],
            ...reads,
            SPREAD[2],
            percent('Missing', (row) => row.missingShare),
            text('Stands out because', (row) => row.outlierReasons.join(' ') || null, { width: 220 }),
          ],
        )}
        visibleRows={6}
      />
    </>
  );
}
