import type { ReactNode } from 'react';
import { usePreview } from '../api/usePreview.js';
import { DroppedNamesDocument, type EnrichmentSource } from '../generated/operations.js';
import { Notice } from '../parts/Notice.js';
import { counted, formatNumber } from '../wording.js';

interface Input {
  source?: EnrichmentSource;
  annotations?: string | null;
  /** The newer annotations of a comparison of releases. */
  after?: string;
}

function Dropped({
  names,
  annotations,
  what,
}: {
  names?: string[] | null;
  annotations?: string;
  what: string;
}): ReactNode {
  const variables = annotations && names?.length ? { annotations, identifiers: names } : null;
  const dropped = usePreview(DroppedNamesDocument, variables).data?.resolution.entries;
  if (!dropped?.totalCount) return null;
  const { nodes, totalCount } = dropped;
  return (
    <Notice tone="warning" title={`${counted(totalCount, 'name')} of ${what} will be left out`}>
      {nodes.map(({ label, status }) => (status === 'AMBIGUOUS' ? `${label} (several genes)` : label)).join(', ')}
      {totalCount > nodes.length && ` and ${formatNumber(totalCount - nodes.length)} more`}
    </Notice>
  );
}

/** The pasted names of an analysis's input that stand for no single gene. */
export function DroppedNames({ input }: { input: object }): ReactNode {
  const { source, annotations, after } = input as Input;
  return (
    <>
      <Dropped names={source?.list?.genes} annotations={annotations ?? after} what="the list" />
      <Dropped names={source?.list?.universe} annotations={annotations ?? after} what="the background" />
    </>
  );
}
