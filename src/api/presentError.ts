import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { log, logFault } from '../log.js';
import { type ErrorCode, OntomicsError } from '../OntomicsError.js';
import { isUnavailable } from '../store/isUnavailable.js';

/** What PostgreSQL says of a NUL character or half a surrogate pair. */
const UNSTORABLE_TEXT = /invalid byte sequence for encoding|unsupported Unicode escape|surrogate/i;
const OUTAGE_LOG_MS = 10_000;
const RETRYABLE: ErrorCode[] = ['UNAVAILABLE', 'QUEUE_FULL'];
const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

type DescribedError = GraphQLFormattedError & { extensions: { code: ErrorCode; retryable?: true } };

/** One failed statement fails every field of its batch. */
const loggedFaults = new WeakSet<Error>();
let outageLoggedAt = -Infinity;

export function httpStatusOf(code: ErrorCode): number {
  return HTTP_STATUS[code] ?? 400;
}

function explain(error: unknown): { code: ErrorCode; message: string } {
  if (error instanceof OntomicsError) return error;
  if (isUnavailable(error)) {
    if (performance.now() - outageLoggedAt > OUTAGE_LOG_MS) {
      outageLoggedAt = performance.now();
      log.warn({ fault: error }, 'The database cannot be reached');
    }
    return { code: 'UNAVAILABLE', message: 'The database cannot be reached at the moment. Try again shortly.' };
  }
  if (error instanceof Error && UNSTORABLE_TEXT.test(error.message)) {
    return { code: 'BAD_USER_INPUT', message: 'Text must be valid Unicode, without the NUL character.' };
  }
  // GraphQL finds a null variable in a required argument only when it reaches the field.
  if (error instanceof GraphQLError && error.message.startsWith('Argument "')) {
    return { code: 'BAD_USER_INPUT', message: error.message };
  }
  if (!loggedFaults.has(error as Error)) logFault('A request failed', error);
  if (error instanceof Error) loggedFaults.add(error);
  return { code: 'INTERNAL_SERVER_ERROR', message: "Something went wrong; see the server's log." };
}

/** What a client may know of an error. A fault goes to the log, and the client learns only that there was one. */
export function describeError(error: unknown): DescribedError {
  const { code, message } = explain(error);
  return { message, extensions: { code, ...(RETRYABLE.includes(code) && { retryable: true }) } };
}

/** GraphQL's own errors about a request stay as they are; all others are described. */
export function presentError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const original = error instanceof GraphQLError ? (error.originalError ?? error) : error;
  if (original instanceof GraphQLError && !formatted.path) {
    return { ...formatted, extensions: { code: formatted.extensions?.code ?? 'BAD_USER_INPUT' } };
  }
  return { ...formatted, ...describeError(original) };
}
