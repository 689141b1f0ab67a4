import type { Accounting } from '../common/summaries.js';
import type { SetSource } from './SetSource.js';

export interface ReplicationSummary {
  source: SetSource;
  setCount: number;
  testedCount: number;
  replicatedCount: number;
  sharedSampleCount: number;
  /** The most that a set was compared with. */
  randomSets: number;
  accounting: Accounting;
  emptyReason: string | null;
}
