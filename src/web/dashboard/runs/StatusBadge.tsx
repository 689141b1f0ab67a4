import type { ReactNode } from 'react';
import type { RunStatus } from '../generated/operations.js';
import { formatPercent } from '../wording.js';
import { STATUS_NAMES } from './statuses.js';

const TONES: Record<RunStatus, string> = {
  QUEUED: '',
  RUNNING: 'note',
  SUCCEEDED: 'success',
  FAILED: 'error',
  CANCELLED: '',
};

export function StatusBadge({
  status,
  progress,
  outdated,
}: {
  status: RunStatus;
  progress: number;
  outdated?: boolean;
}): ReactNode {
  if (status === 'SUCCEEDED' && outdated) return <span className="badge warning">Outdated</span>;
  return (
    <span className={`badge ${TONES[status]}`}>
      {STATUS_NAMES[status]} {status === 'RUNNING' && formatPercent(progress, 0)}
    </span>
  );
}
