/** The stable codes that clients see in `extensions.code` and `RunError.code`; docs/api.md explains each. */
export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'NOT_FOUND'
  | 'NAME_TAKEN'
  | 'IN_USE'
  | 'OUTDATED'
  | 'BAD_FILE'
  | 'TOO_LARGE'
  | 'UNMAPPED_GENES'
  | 'CONFOUNDED_DESIGN'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'QUEUE_FULL'
  | 'UNAVAILABLE'
  | 'DISK_FULL'
  | 'STAGE_FAILED'
  | 'OUT_OF_MEMORY'
  | 'WORKER_LOST'
  | 'SETUP'
  | 'INTERNAL_SERVER_ERROR';

/** An error whose message is written for the user. Any other error is a fault, and its message stays in the log. */
export class OntomicsError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
