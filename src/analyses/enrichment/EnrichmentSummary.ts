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
  testsRunId: number | null;
  ignored: IgnoredNames[];
  accounting: Accounting | null;
  notes: string[];
  emptyReason: string | null;
}
