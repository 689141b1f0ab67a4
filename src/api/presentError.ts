import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { logFault } from '../log.js';
import { type ErrorCode, OntomicsError } from '../OntomicsError.js';

/** What PostgreSQL says of a NUL character or half a surrogate pair. */
const UNSTORABLE_TEXT = /invalid byte sequence for encoding|unsupported Unicode escape|surrogate/i;

const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  QUEUE_FULL: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

export function httpStatusOf(code: ErrorCode): number {
  return HTTP_STATUS[code] ?? 400;
}

/** What a client may know of an error. A fault goes to the log, and the client learns only that there was one. */
export function describeError(error: unknown): { code: ErrorCode; message: string } {
  if (error instanceof OntomicsError) return { code: error.code, message: error.message };
  if (error instanceof Error && UNSTORABLE_TEXT.test(error.message)) {
    return { code: 'BAD_USER_INPUT', message: 'Text must be valid Unicode, without the NUL character.' };
  }
  logFault('A request failed', error);
  return { code: 'INTERNAL_SERVER_ERROR', message: "Something went wrong; see the server's log." };
}

/** GraphQL's own errors about a request stay as they are; those of resolvers are described. */
export function presentError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  if (!(error instanceof GraphQLError) || !error.path) {
    return { ...formatted, extensions: { code: formatted.extensions?.code ?? 'BAD_USER_INPUT' } };
  }
  const { code, message } = describeError(error.originalError);
  return { ...formatted, message, extensions: { code } };
}
