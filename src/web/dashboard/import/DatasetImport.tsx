import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useClient } from 'urql';
import { dataOf, useAction } from '../api/useAction.js';
import type { Binding } from '../forms/Binding.js';
import { useDraft } from '../forms/useDraft.js';
import { type DatasetImportInput, PreviewDatasetDocument } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { ErrorNotice } from '../parts/Notice.js';
import { ColumnChoice } from './ColumnChoice.js';
import { Confirm, IMPORT_DRAFT, type Naming } from './Confirm.js';
import { DropZone } from './DropZone.js';
import { FileList } from './FileList.js';
import { ImportState, useLiveImport } from './ImportState.js';
import { Preview } from './Preview.js';
import { ReadingOptions } from './ReadingOptions.js';
import { useUploader } from './useUploader.js';

/** A preview, and the very input that it was made from; that is what gets imported. */
interface Previewed {
  id: string;
  input: DatasetImportInput;
}

interface Props {
  previewed: Previewed;
  files: File[];
  onChange: (files: File[], input: DatasetImportInput) => void;
  naming: Binding<Naming>;
  busy: boolean;
  children: ReactNode;
}

function Outcome({ previewed: { id, input }, files, onChange, naming, busy, children }: Props): ReactNode {
  const task = useLiveImport(id)!;
  const { preview: reading, problem } = task;
  const change = (changed: DatasetImportInput): void => onChange(files, changed);
  return (
    <div className="with-side">
      <div className="stack">
        <ImportState task={task} />
        {reading && <Preview id={id} reading={reading} notes={task.report!.notes} />}
        <ColumnChoice
          key={id}
          columns={(reading ?? problem)?.columns ?? []}
          input={input}
          isNeeded={!!problem?.columns.length}
          onChange={change}
        />
        {children}
      </div>
      <div className="stack">
        <FileList files={files} reading={reading} onChange={(others) => onChange(others, input)} />
        <ReadingOptions
          key={id}
          input={input}
          reading={reading}
          problem={problem}
          fileNames={files.map(({ name }) => name)}
          onChange={change}
        />
        {reading && <Confirm input={input} reading={reading} naming={naming} disabled={busy} />}
      </div>
    </div>
  );
}

export function DatasetImport(): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const draft = useDraft<{ files: File[]; previewed: Previewed | null }>(`${IMPORT_DRAFT} files`, {
    files: [],
    previewed: null,
  });
  const { files, previewed } = draft.value;
  const naming = useDraft<Naming>(`${IMPORT_DRAFT} names`, {});
  const { upload, progress } = useUploader();
  const { busy, error, perform } = useAction();
  const latest = useRef<File[]>(null);

  function preview(chosen: File[], options: DatasetImportInput = { name: '', files: [] }): void {
    const mine = (latest.current = [...chosen]);
    if (chosen.length === 0) return [draft, naming].forEach(({ discard }) => discard());
    perform(async () => {
      const input = { ...options, files: await upload(chosen) };
      const id = (await dataOf(client.mutation(PreviewDatasetDocument, { input }))).started.id;
      if (latest.current === mine) draft.set({ files: chosen, previewed: { id, input } });
    });
  }

  // Files that were dropped on the start page.
  const handed = useLocation().state as File[] | null;
  const takeOver = useEffectEvent((dropped: File[]) => {
    void navigate({ search: location.search }, { replace: true });
    preview(dropped);
  });
  useEffect(() => void (handed && takeOver(handed)), [handed]);

  const replaceOrAdd = (added: File[]): File[] => [
    ...files.filter((file) => !added.some(({ name }) => name === file.name)),
    ...added,
  ];
  const dropZone = !progress && (
    <DropZone onFiles={(added) => preview(replaceOrAdd(added), previewed?.input)} more={previewed !== null} />
  );
  return (
    <>
      {progress}
      <ErrorNotice error={error} />
      <Boundary>
        {previewed ? (
          <Outcome previewed={previewed} files={files} onChange={preview} naming={naming} busy={busy}>
            {dropZone}
          </Outcome>
        ) : (
          dropZone
        )}
      </Boundary>
    </>
  );
}
