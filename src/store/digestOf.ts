import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** SHA-256 of plain data, whatever the order of its objects' keys. */
export function digestOf(content: object): string {
  return createHash('sha256').update(stringify(content)).digest('hex');
}
