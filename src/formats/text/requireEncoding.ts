import { OntomicsError } from '../../base/OntomicsError.js';
import { quote } from '../../base/wording.js';

/** The value of `InputFile.encoding` for the name that a user gives. */
export function requireEncoding(name: string | null | undefined): string | undefined {
  try {
    const { encoding } = new TextDecoder(name ?? undefined);
    return encoding === 'utf-8' ? undefined : encoding;
  } catch {
    throw new OntomicsError(
      'BAD_USER_INPUT',
      `There is no encoding ${quote(name!)}. Usual ones are windows-1252, utf-16, macintosh, shift_jis and gbk.`,
    );
  }
}
