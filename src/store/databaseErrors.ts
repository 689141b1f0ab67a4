import { type ErrorCode, OntomicsError } from '../base/OntomicsError.js';

/** PostgreSQL's connection exceptions, shutdowns and full house, and Prisma's codes for the same. */
const UNAVAILABLE_CODES =
  /^(08...|57P0[1-35]|53300|P100[128]|P1017|P2024|P2037|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT)$/;
/** What pg and Prisma say where they give no code. */
const UNAVAILABLE_MESSAGES =
  /^Connection terminated|encountered a connection error|timeout exceeded when trying to connect|DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections/;
/** What PostgreSQL says of a NUL character or half a surrogate pair. */
const UNSTORABLE_TEXT = /invalid byte sequence for encoding|unsupported Unicode escape|surrogate/i;
/** It also stands for a quota that is used up. */
export const DISK_FULL_CODE = '53100';
const LOCK_TIMEOUT_CODE = '55P03';
const DEADLOCK_CODE = '40P01';
const FOREIGN_KEY_CODE = '23503';

interface DriverError {
  code?: string;
  originalCode?: string;
  syscall?: string;
  message?: string;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** An error and those that Prisma has wrapped in it. */
function layersOf(error: unknown): DriverError[] {
  if (typeof error !== 'object' || error === null) return [];
  const { code, originalCode = code, syscall, message, cause, meta } = error as DriverError;
  return [{ code: originalCode, syscall, message }, ...layersOf(cause ?? meta?.driverAdapterError)];
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return layersOf(error).some(({ code = '' }) => codes.includes(code));
}

/** Whether an error says that the database could not be reached, or broke off, rather than that a statement was wrong. */
export function isUnavailable(error: unknown): boolean {
  return layersOf(error).some(
    ({ code = '', syscall = '', message = '' }) =>
      ['connect', 'getaddrinfo'].includes(syscall) ||
      UNAVAILABLE_CODES.test(code) ||
      UNAVAILABLE_MESSAGES.test(message),
  );
}

/** Whether a statement gave way to another transaction's lock. */
export function isLockedOut(error: unknown): boolean {
  return hasCode(error, LOCK_TIMEOUT_CODE, DEADLOCK_CODE);
}

export function diskFull(): OntomicsError {
  return new OntomicsError(
    'DISK_FULL',
    'The disk that holds the store is full, or its quota is used up. What is stored can still be read. ' +
      'Delete a dataset or free some other space there, and then try again.',
  );
}

export function unavailable(): OntomicsError {
  return new OntomicsError('UNAVAILABLE', 'The database cannot be reached at the moment. Try again shortly.');
}

export function deletedMeanwhile(): OntomicsError {
  return new OntomicsError('NOT_FOUND', 'Something that this needs has just been deleted.');
}

export function unstorableText(): OntomicsError {
  return new OntomicsError('BAD_USER_INPUT', 'Text must be valid Unicode, without the NUL character.');
}

/** An error as a user may be told it, in a request or a run alike; null if it is a fault. */
export function explainForUser(error: unknown): OntomicsError | null {
  if (error instanceof OntomicsError) return error;
  if (hasCode(error, DISK_FULL_CODE)) return diskFull();
  if (hasCode(error, FOREIGN_KEY_CODE)) return deletedMeanwhile();
  return error instanceof Error && UNSTORABLE_TEXT.test(error.message) ? unstorableText() : null;
}

export interface PlainError {
  code: ErrorCode;
  message: string;
}

/** Errors lose their class between threads, so one that is meant for the user is sent as data. A fault is thrown on. */
export function toPlainError(error: unknown): PlainError {
  const explained = explainForUser(error) ?? (isUnavailable(error) ? unavailable() : null);
  if (!explained) throw error;
  return { code: explained.code, message: explained.message };
}
