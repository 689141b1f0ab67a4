import type { RunStatus } from '../generated/operations.js';

export const STATUS_NAMES: Record<RunStatus, string> = {
  QUEUED: 'Waiting',
  RUNNING: 'Running',
  SUCCEEDED: 'Finished',
  FAILED: 'Failed',
  CANCELLED: 'Cancelled',
};

export function isUnfinished({ status }: { status: RunStatus }): boolean {
  return status === 'QUEUED' || status === 'RUNNING';
}
