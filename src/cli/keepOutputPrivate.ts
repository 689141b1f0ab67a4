import { fchmodSync, fstatSync } from 'node:fs';

/** Closes the file that standard output goes to, if any, to other accounts. Returns false if that is not allowed. */
export function keepOutputPrivate(): boolean {
  const output = fstatSync(process.stdout.fd);
  if (!output.isFile() || (output.mode & 0o077) === 0) return true;
  try {
    fchmodSync(process.stdout.fd, output.mode & 0o700);
    return true;
  } catch {
    return false;
  }
}
