import type { EventEmitter } from 'node:events';
import { OntomicsError } from '../../base/OntomicsError.js';

const WATCH_MS = 1000;

/** Identifies the caller of a socket or a long request again and again, until that closes or they are refused. */
export function watchAccess(
  connection: EventEmitter,
  identify: () => Promise<unknown>,
  onRefused: (refusal: OntomicsError) => void,
): void {
  const check = async (): Promise<void> => {
    try {
      await identify();
    } catch (error) {
      // While the database is away there is nothing to send, so the caller may stay.
      if (isOpen && error instanceof OntomicsError) return onRefused(error);
    }
    if (isOpen) timer.refresh();
  };
  let isOpen = true;
  const timer = setTimeout(() => void check(), WATCH_MS).unref();
  connection.once('close', () => {
    isOpen = false;
    clearTimeout(timer);
  });
}
