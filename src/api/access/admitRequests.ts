import type { RequestHandler, Response } from 'express';
import type { Role } from '../../generated/prisma/client.js';
import type { Caller } from '../../resolving/Caller.js';
import type { Gate } from './Gate.js';
import { requireRole } from './roles.js';
import { watchAccess } from './watchAccess.js';

/** Whom `admitRequests` let in. */
export function callerOf(response: Response): Caller {
  return response.locals.caller as Caller;
}

/** Refuses a request by its headers alone, before its body is read, and cuts it off if its token ends meanwhile. */
export function admitRequests(gate: Gate, role: Role = 'READER'): RequestHandler {
  return async (request, response, next) => {
    response.set('cache-control', 'no-store');
    gate.requireOrigin(request);
    response.locals.caller = await gate.identify(request);
    requireRole(callerOf(response), role, `${request.method} ${request.path}`);
    if (response.closed) return;
    watchAccess(
      response,
      () => gate.identify(request),
      () => response.destroy(),
    );
    next();
  };
}
