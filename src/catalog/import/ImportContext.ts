import type { Progress } from '../../base/Progress.js';
import type { InputFile } from '../../formats/InputFile.js';
import type { Database } from '../../store/Store.js';
import type { ImportReport } from './ImportReport.js';

export interface ImportContext {
  /** The import's one transaction. */
  db: Database;
  name: string;
  files: ImportReport['files'];
  progress: Progress;
  /** The uploaded file of this id. */
  open: (uploadId: string, onRead?: Progress) => InputFile;
}
