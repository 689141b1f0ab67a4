// Resolvers that several types share.
import type { ErrorCode } from '../base/OntomicsError.js';
import { publicId } from '../base/publicIds.js';
import type { PValue, RunError } from '../generated/graphql.js';
import type { ResultRow, Task } from '../generated/prisma/client.js';
import type { Context } from './Context.js';

const RETRYABLE: ErrorCode[] = ['STAGE_FAILED', 'OUT_OF_MEMORY', 'WORKER_LOST', 'DISK_FULL', 'INTERNAL_SERVER_ERROR'];

export interface Positioned {
  runId: number;
  position: number;
}

export function idOf(kind: string): (stored: { id: number }) => string {
  return ({ id }) => publicId(kind, id);
}

export function positionedId(kind: string): (stored: Positioned) => string {
  return ({ runId, position }) => publicId(kind, runId, position);
}

export function pValue(log10P: number, adjusted: number | null = null): PValue {
  return { p: 10 ** log10P, log10P, adjusted };
}

export function taskError({ errorCode: code, errorMessage: message }: Task): RunError | null {
  return code && message ? { code, message, retryable: RETRYABLE.includes(code as ErrorCode) } : null;
}

export function resultRow({ runId, position }: Positioned, _args: unknown, { batches }: Context): Promise<ResultRow> {
  return batches.row('ResultRow', { runId, position });
}
