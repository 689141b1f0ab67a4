import type { ReactNode } from 'react';
import { downloadFile } from '../api/files.js';
import { useAction } from '../api/useAction.js';
import type { FileFragment } from '../generated/operations.js';
import { DialogButton } from './Dialog.js';
import { ErrorNotice } from './Notice.js';

export function Files({ files }: { files: FileFragment[] }): ReactNode {
  const { busy, error, perform } = useAction();
  return (
    <>
      <ul className="list downloads">
        {files.map(({ title, formats, url }) => (
          <li key={url}>
            <span>{title}</span>
            <div className="actions">
              {formats.map((format) => (
                <button
                  key={format}
                  className="small"
                  disabled={busy}
                  aria-label={`${title} as ${format}`}
                  onClick={() => perform(() => downloadFile(url!.replace(/\w+$/, format.toLowerCase())))}
                >
                  {format}
                </button>
              ))}
            </div>
          </li>
        ))}
      </ul>
      <p className="muted" role="status">
        {busy ? 'Writing the file…' : 'These files are whole, with every column and full precision.'}
      </p>
      <ErrorNotice error={error} />
    </>
  );
}

/** The files that the server writes for a run or a dataset. */
export function Downloads({ files }: { files: FileFragment[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <DialogButton label="Download" icon="download" title="Download" wide>
      {() => <Files files={files} />}
    </DialogButton>
  );
}
