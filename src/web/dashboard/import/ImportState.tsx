import type { ReactNode } from 'react';
import { useClient } from 'urql';
import { useSession } from '../api/Session.js';
import { dataOf } from '../api/useAction.js';
import { useLiveAnswer } from '../api/useLiveAnswer.js';
import {
  CancelImportDocument,
  ImportChangedDocument,
  ImportDocument,
  type ImportQuery,
} from '../generated/operations.js';
import { Notice } from '../parts/Notice.js';
import { Progress } from '../parts/Progress.js';
import { isUnfinished } from '../runs/statuses.js';
import { formatNumber } from '../wording.js';

export type Import = NonNullable<ImportQuery['import']>;

export function useLiveImport(id: string): Import | null {
  const isOpen = ({ import: task }: ImportQuery): boolean => !!task && isUnfinished(task);
  return useLiveAnswer(id, { query: ImportDocument, changes: ImportChangedDocument, isOpen }).import;
}

/** The progress of an import or a preview, or why it stopped; nothing once it has succeeded. */
export function ImportState({ task }: { task: Import }): ReactNode {
  const client = useClient();
  const cancel =
    useSession().may('cancelImport') && (() => dataOf(client.mutation(CancelImportDocument, { id: task.id })));
  if (task.status === 'SUCCEEDED') return null;
  if (isUnfinished(task)) return <Progress task={task} onCancel={cancel} />;

  const { error, problem } = task;
  if (!error) return <Notice tone="warning">It was cancelled, and nothing was stored.</Notice>;
  const place = problem && [
    problem.file,
    problem.line && `line ${formatNumber(problem.line)}`,
    problem.column && `column ${problem.column}`,
  ];
  return (
    <Notice tone="error" title={place ? place.filter(Boolean).join(', ') : 'This could not be imported'}>
      {problem?.cause ?? error.message} Nothing was stored.
    </Notice>
  );
}
