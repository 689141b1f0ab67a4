import type { ReactNode } from 'react';
import type { MatchesFragment } from '../generated/operations.js';
import { Loading } from '../parts/Boundary.js';
import { Card } from '../parts/Card.js';
import { ErrorNotice, Notice } from '../parts/Notice.js';
import { Picker, type PickerProps } from '../parts/Picker.js';
import { usePicker } from '../parts/usePicker.js';
import { useCatalog, usualAnnotations } from '../start/useCatalog.js';
import { counted, formatNumber, formatPercent } from '../wording.js';

/** Its value is undefined if there is no annotation set. */
export function useAnnotationChoice(): PickerProps<string> {
  const catalog = useCatalog();
  return usePicker(
    'annotations',
    catalog.annotationSets.map(({ name }) => name),
    usualAnnotations(catalog),
  );
}

function Shares({ matches }: { matches: MatchesFragment }): ReactNode {
  const { totalCount, geneCount, problem } = matches;
  const examples = ({ nodes }: MatchesFragment['unknown']): string =>
    `Such as ${nodes.map(({ label }) => label).join(', ')}`;
  const shares = [
    { tone: 'success', count: matches.mappedCount, name: 'Stand alone for a gene' },
    {
      tone: 'note',
      count: matches.mergedCount,
      name: 'Share their gene with another row',
      about: 'An analysis makes them one',
    },
    {
      tone: 'warning',
      count: matches.ambiguousCount,
      name: 'Could mean several genes',
      about: examples(matches.ambiguous),
    },
    { tone: 'error', count: matches.unknownCount, name: 'Match no gene', about: examples(matches.unknown) },
  ].filter(({ count }) => count > 0);
  return (
    <>
      <p>
        <strong>{formatPercent((matches.mappedCount + matches.mergedCount) / totalCount, 0)}</strong> of{' '}
        {counted(totalCount, 'row')} match, and stand for {counted(geneCount, 'gene')}.
      </p>
      <div className="share-bar">
        {shares.map(({ tone, count }) => (
          <span key={tone} className={tone} style={{ flex: count }} />
        ))}
      </div>
      <ul className="list">
        {shares.map(({ tone, count, name, about }) => (
          <li key={tone}>
            <div>
              {name}
              <small>{about}</small>
            </div>
            <span className={`badge ${tone}`}>{formatNumber(count)}</span>
          </li>
        ))}
      </ul>
      {problem && <Notice tone="warning">{problem}</Notice>}
    </>
  );
}

/** How a matrix's row labels match the genes of an annotation set. */
export function Identifiers({
  choice,
  matches,
  error,
}: {
  choice: PickerProps<string>;
  matches?: MatchesFragment;
  error: unknown;
}): ReactNode {
  if (!choice.value) {
    return (
      <Card title="Identifiers">
        <p className="nothing">There are no annotations to match the rows with yet. They can be imported later.</p>
      </Card>
    );
  }
  return (
    <Card title="Identifiers" actions={<Picker label="Annotations" {...choice} />}>
      <ErrorNotice error={error} />
      {matches ? <Shares matches={matches} /> : !error && <Loading />}
    </Card>
  );
}
