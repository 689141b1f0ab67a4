import { setTimeout as sleep } from 'node:timers/promises';
import type { RequestHandler } from 'express';
import { proofOfSecret } from '../store/secrets.js';
import type { Store } from '../store/Store.js';
import type { Gate } from './access/Gate.js';

const PROBE_MS = 5000;

/** `GET /healthz`. Given a `challenge`, it also proves that it knows the owner's key, without telling that key. */
export function healthRoute(store: Store, gate: Gate, isReady: () => boolean): RequestHandler {
  return async (request, response) => {
    const silent = { answers: false, tokenRequired: true };
    const asked = Promise.all([gate.needsSecret(request), store.pool.query('SELECT'), store.disk.check()]).then(
      ([tokenRequired]) => ({ answers: true, tokenRequired }),
      () => silent,
    );
    // A database that hangs counts as one that does not answer.
    const { answers, tokenRequired } = await Promise.race([asked, sleep(PROBE_MS, silent, { ref: false })]);
    const diskFull = store.disk.isFull;
    const ready = isReady() && answers && !diskFull;
    const { challenge } = request.query;
    const proof = typeof challenge === 'string' ? proofOfSecret(gate.ownerKey, challenge) : undefined;
    response.set('cache-control', 'no-store').status(ready ? 200 : 503);
    response.json({ ready, tokenRequired, diskFull, proof });
  };
}
