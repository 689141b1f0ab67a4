import type { GraphQLFormattedError } from 'graphql';
import { log } from '../../base/log.js';
import type { Caller } from '../../resolving/Caller.js';
import { errorCount, requestSeconds } from './metrics.js';

const LONGEST_NAME = 100;

export type CodedError = Pick<GraphQLFormattedError, 'extensions'>;

export interface RequestRecord {
  /** One of a few fixed names, since each makes series of metrics. */
  route: string;
  /** 499 if the client left first, as proxies log it. */
  status: number;
  /** By `performance.now()`. */
  startedAt: number;
  address?: string;
  caller?: Caller;
  operation?: string | null;
  errors?: readonly CodedError[];
}

/** Counts and logs a finished request. Its text and variables are users' data, and stay out. */
export function recordRequest({
  route,
  status,
  startedAt,
  address,
  caller,
  operation,
  errors = [],
}: RequestRecord): void {
  const milliseconds = performance.now() - startedAt;
  const codes = [...new Set(errors.map(({ extensions }) => String(extensions?.code)))];
  requestSeconds.observe({ route, status }, milliseconds / 1000);
  for (const code of codes) errorCount.inc({ code });
  log.info(
    {
      route,
      status,
      milliseconds: Math.round(milliseconds),
      address,
      caller: caller?.name,
      role: caller?.role,
      operation: operation?.slice(0, LONGEST_NAME),
      errors: codes.length > 0 ? codes : undefined,
    },
    'A request ended',
  );
}
