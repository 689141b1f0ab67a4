import type { Accounting } from '../common/summaries.js';

export interface BiclusteringSummary {
  found: number;
  significant: number;
  accounting: Accounting;
  emptyReason: string | null;
  /** Release 0.1.0 stored none. */
  findings?: string[];
}
