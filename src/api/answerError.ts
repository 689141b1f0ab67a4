import type { ErrorRequestHandler } from 'express';
import { OntomicsError } from '../base/OntomicsError.js';
import { readSettings } from '../base/settings.js';
import { noteErrors } from './monitoring/observeRequests.js';
import { describeError, httpStatusOf } from './presentError.js';

/** Closing at once would often lose the answer, since the client is still sending. */
const LINGER_MS = 10_000;
const RETRY_AFTER_SECONDS = 2;

/** Express's own errors about a request, such as bad JSON, carry a status and are safe to show. */
function fromExpress(error: Error & { status?: number }): Error {
  if (error.status === undefined || error.status >= 500) return error;
  if (error.status === 404) return new OntomicsError('NOT_FOUND', 'There is no such page.');
  if (error.status !== 413) return new OntomicsError('BAD_USER_INPUT', error.message);
  const limit = `${readSettings().maxRequestMegabytes} MiB (ONTOMICS_MAX_REQUEST_MB)`;
  return new OntomicsError('TOO_LARGE', `A request may have at most ${limit}. Send files to /uploads.`);
}

/** Answers in the shape of GraphQL's errors on every route. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express knows an error handler by its four parameters
export const answerError: ErrorRequestHandler = (error: Error, request, response, _next) => {
  if (response.destroyed) return;
  const described = describeError(fromExpress(error));
  const { code, retryable } = described.extensions;
  noteErrors(response, [described]);
  // A download that breaks off must not pass for a whole one.
  if (response.headersSent) return void response.destroy();
  if (!request.complete) setTimeout(() => request.complete || request.destroy(), LINGER_MS).unref();
  request.resume();
  if (code === 'UNAUTHENTICATED') response.set('www-authenticate', 'Bearer');
  if (retryable) response.set('retry-after', String(RETRY_AFTER_SECONDS));
  response.removeHeader('content-disposition');
  response
    .status(httpStatusOf(code))
    .type('json')
    .json({ errors: [described] });
};
