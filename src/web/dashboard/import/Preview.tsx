import type { ReactNode } from 'react';
import { usePreview } from '../api/usePreview.js';
import { ATTRIBUTE_KINDS } from '../dataset/kinds.js';
import { PreviewResolutionDocument, type ReadingFragment } from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { Notes } from '../parts/Notice.js';
import { Stat, Stats } from '../parts/Stats.js';
import { number, tableOf, text } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { counted, formatNumber } from '../wording.js';
import { Identifiers, useAnnotationChoice } from './Identifiers.js';

type Row = ReadingFragment['firstRows'][number];

const some = (names: string[], count = names.length): string => names.slice(0, 6).join(', ') + (count > 6 ? ' …' : '');

function SampleMatches({ reading }: { reading: ReadingFragment }): ReactNode {
  const { attributes, subject, sampleCount, matchedSampleCount, unmatchedSamples, unusedEntries } = reading;
  const warnings = [
    unmatchedSamples.length > 0 &&
      `The sheet lacks ${counted(unmatchedSamples.length, 'sample')} of the matrix: ${some(unmatchedSamples)}`,
    unusedEntries.length > 0 &&
      `The matrix lacks ${counted(unusedEntries.length, 'sample')} of the sheet: ${some(unusedEntries)}`,
  ].filter((warning) => warning !== false);
  return (
    <Card title="Samples">
      {attributes.length > 0 ? (
        <p>
          <strong>{formatNumber(matchedSampleCount)}</strong> of {counted(sampleCount, 'sample')} are described.{' '}
          {subject ? `Those with the same “${subject}” count as one subject.` : 'Each counts as a subject of its own.'}
        </p>
      ) : (
        <p className="nothing">
          Nothing describes the samples. Add a sample sheet, or type their attributes in after the import.
        </p>
      )}
      <Notes tone="warning" notes={warnings} />
      <ul className="list">
        {attributes.map(({ name, kind, levelCount, firstLevels }) => (
          <li key={name}>
            <div>
              {name} {name === subject && <span className="badge note">Subject</span>}
              <small>
                {counted(levelCount, 'level')}: {some(firstLevels, levelCount)}
              </small>
            </div>
            <span className="badge">{ATTRIBUTE_KINDS[kind]}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** What an import of the files would store. */
export function Preview({ id, reading, notes }: { id: string; reading: ReadingFragment; notes: string[] }): ReactNode {
  const { format, rowCount, sampleCount, valueSummary, firstRows, firstSamples } = reading;
  const choice = useAnnotationChoice();
  const { data, error } = usePreview(
    PreviewResolutionDocument,
    choice.value ? { id, annotations: choice.value } : null,
  );
  return (
    <>
      <Stats>
        <Stat label="Rows" value={rowCount} />
        <Stat label="Samples" value={sampleCount} />
        <Stat label="Attributes" value={reading.attributes.length} />
      </Stats>
      <Notes notes={notes} />
      <TableCard
        title="Preview"
        caption={`The first rows and samples. Read as ${format}, with ${valueSummary}.`}

        {...tableOf(firstRows, [
          text('Row', (row: Row) => row.label, { width: 150 }),
          ...firstSamples.map((name, index) =>
            number(name, (row: Row) => row.values[index], { show: (row) => row.values[index] }),
          ),
        ])}
        visibleRows={6}
      />
      <div className="pair narrow">
        <SampleMatches reading={reading} />
        <Identifiers choice={choice} matches={data?.import?.preview?.resolution} error={error} />
      </div>
    </>
  );
}
