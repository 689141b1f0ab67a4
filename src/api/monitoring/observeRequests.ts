import type { RequestHandler, Response } from 'express';
import { callerOf } from '../access/admitRequests.js';
import { type CodedError, recordRequest, type RequestRecord } from './recordRequest.js';

const ROUTES = ['graphql', 'uploads', 'exports', 'metrics', 'healthz'];

/** Adds to what will be recorded of a request. */
export function noteErrors(response: Response, errors?: readonly CodedError[], operation?: string | null): void {
  response.locals.notes = { errors, operation };
}

export const observeRequests: RequestHandler = (request, response, next) => {
  const startedAt = performance.now();
  const route = ROUTES.find((name) => name === request.path.split('/').at(1)?.toLowerCase()) ?? 'pages';
  const address = request.socket.remoteAddress;
  response.once('close', () => {
    const status = response.writableFinished ? response.statusCode : 499;
    const notes = response.locals.notes as Partial<RequestRecord> | undefined;
    recordRequest({ route, status, startedAt, address, caller: callerOf(response), ...notes });
  });
  next();
};
