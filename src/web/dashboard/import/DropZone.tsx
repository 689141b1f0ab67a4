import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { Icon } from '../parts/Icon.js';
import { recogniseFiles } from './recogniseFiles.js';

/** A dropped file, or all in a dropped folder. Those are named by their paths, which may tell their samples. */
async function filesOf(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesOf))).flat());
  }
}

/** `more` is for adding to files that are there already. */
export function DropZone({ onFiles, more }: { onFiles: (files: File[]) => void; more?: boolean }): ReactNode {
  const [over, setOver] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const navigate = useNavigate();

  async function take(files: File[]): Promise<void> {
    const other = more ? null : await recogniseFiles(files);
    if (other) await navigate(`/import?view=${other.view}`, { state: other.files });
    else onFiles(files);
  }

  async function drop(event: DragEvent): Promise<void> {
    event.preventDefault();
    setOver(false);
    const dropped = [...event.dataTransfer.items]
      .filter(({ kind }) => kind === 'file')
      .map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? filesOf(entry) : Promise.resolve([item.getAsFile()!]);
      });
    const files = (await Promise.all(dropped)).flat();
    if (files.length > 0) await take(files);
  }

  return (
    <div
      className={over ? 'drop-zone over' : 'drop-zone'}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => void drop(event)}
    >
      <Icon name="upload" />
      <strong>{more ? 'Drop further files here' : 'Drop an expression matrix here, with its sample sheet'}</strong>
      <p>
        {more
          ? 'A sample sheet, a probe map, or a corrected file of the same name.'
          : 'A table, Excel workbook, GEO series matrix, GCT, h5ad, 10x folder or a count file per sample, gzipped or not. You see a preview before anything is stored. Results of DESeq2, edgeR, limma or Seurat, and orthologues, are recognised too.'}
      </p>
      <button type="button" onClick={() => chooser.current!.click()}>
        Choose files
      </button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void take([...target.files]);
          target.value = '';
        }}
      />
    </div>
  );
}
