import type { AspectSummary, IgnoredNames } from '../../generated/graphql.js';
import type { Accounting } from '../common/summaries.js';

export interface EnrichmentSummary {
  aspects: AspectSummary[];
  testedCount: number;
  unannotatedCount: number;
  significantCount: number;
  selectedCount: number;
  capped: boolean;
  /** Whether the matched test was made. */
  matched: boolean;
  /** Which tests of shifts were made. */
  shifts?: 'BOTH' | 'COMPETITIVE' | null;
  findings?: string[];
  testsRunId: number | null;
  ignored: IgnoredNames[];
  accounting: Accounting | null;
  notes: string[];
  emptyReason: string | null;
}
