import { access, constants, stat } from 'node:fs/promises';
import { OntomicsError } from '../base/OntomicsError.js';

export async function requireReadableFile(path: string): Promise<void> {
  const problem = await access(path, constants.R_OK).then(
    async () => ((await stat(path)).isDirectory() ? 'it is a folder' : null),
    (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? 'there is no such file' : error.message),
  );
  if (problem) throw new OntomicsError('BAD_FILE', `Cannot read ${path}: ${problem}.`);
}
