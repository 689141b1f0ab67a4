import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { log, logFault } from '../base/log.js';
import { type ErrorCode, OntomicsError } from '../base/OntomicsError.js';
import type { Context } from '../resolving/Context.js';
import { deletedMeanwhile, explainForUser, isUnavailable, unavailable } from '../store/databaseErrors.js';

const OUTAGE_LOG_MS = 10_000;
const RETRYABLE: ErrorCode[] = ['UNAVAILABLE', 'QUEUE_FULL'];
const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  TOO_LARGE: 413,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
  DISK_FULL: 507,
};

type DescribedError = GraphQLFormattedError & { extensions: { code: ErrorCode; retryable?: true } };

/** One failed statement fails every field of its batch. */
const loggedFaults = new WeakSet<Error>();
const excusedFaults = new WeakSet<Error>();
let outageLoggedAt = -Infinity;

export function httpStatusOf(code: ErrorCode): number {
  return HTTP_STATUS[code] ?? 400;
}

/** Null for a fault. */
function recognize(error: unknown): OntomicsError | null {
  const explained = explainForUser(error);
  if (explained) return explained;
  if (excusedFaults.has(error as Error)) return deletedMeanwhile();
  if (isUnavailable(error)) {
    if (performance.now() - outageLoggedAt > OUTAGE_LOG_MS) {
      outageLoggedAt = performance.now();
      log.warn({ fault: error }, 'The database cannot be reached');
    }
    return unavailable();
  }
  if (!(error instanceof GraphQLError)) return null;
  // GraphQL finds a null variable in a required argument only when it reaches the field.
  if (error.message.startsWith('Argument "')) return new OntomicsError('BAD_USER_INPUT', error.message);
  if (/^Float cannot represent.*Infinity$/.test(error.message)) {
    return new OntomicsError(
      'TOO_LARGE',
      'This figure is too large for a number. Check the values that it comes from.',
    );
  }
  return null;
}

function explain(error: unknown): Pick<OntomicsError, 'code' | 'message'> {
  const recognized = recognize(error);
  if (recognized) return recognized;
  if (!loggedFaults.has(error as Error)) logFault('A request failed', error);
  if (error instanceof Error) loggedFaults.add(error);
  return { code: 'INTERNAL_SERVER_ERROR', message: "Something went wrong; see the server's log." };
}

function originalOf(error: unknown): unknown {
  return error instanceof GraphQLError ? (error.originalError ?? error) : error;
}

/**
 * A request reads with many statements, so a delete may take away what it is in the middle of. That can fail in any
 * shape, and so the faults of a request that a delete overtook are put down to the delete.
 */
export async function excuseFaults(errors: readonly unknown[], { services, startedAt }: Context): Promise<void> {
  const faults = errors
    .map(originalOf)
    .filter((error) => error instanceof Error)
    .filter((error) => !(error instanceof GraphQLError) && !recognize(error));
  if (faults.length === 0 || !(await services.watcher.hasDeletedSince(startedAt))) return;
  log.info({ fault: faults[0] }, 'A delete overtook a request');
  for (const fault of faults) excusedFaults.add(fault);
}

/** What a client may know of an error. A fault goes to the log, and the client learns only that there was one. */
export function describeError(error: unknown): DescribedError {
  const { code, message } = explain(error);
  return { message, extensions: { code, ...(RETRYABLE.includes(code) && { retryable: true }) } };
}

/** GraphQL's own errors about a request stay as they are; all others are described. */
export function presentError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const original = originalOf(error);
  if (original instanceof GraphQLError && !formatted.path) {
    return { ...formatted, extensions: { code: formatted.extensions?.code ?? 'BAD_USER_INPUT' } };
  }
  return { ...formatted, ...describeError(original) };
}
