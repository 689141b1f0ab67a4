import type { ContrastPair } from '../../analyses/comparison/comparePairs.js';
import type { EffectPair } from '../../analyses/comparison/comparisonLists.js';
import type { ComparisonSummary, Contrast } from '../../analyses/comparison/ComparisonSummary.js';
import type { ListedTermTest } from '../../analyses/enrichment/termTestList.js';
import type { MatchingSummary } from '../../analyses/matching/matching.js';
import type { ReleaseComparisonSummary } from '../../analyses/releaseComparison/releaseComparison.js';
import type { ListedTermChange } from '../../analyses/releaseComparison/termChangeList.js';
import type { ReplicationSummary } from '../../analyses/replication/ReplicationSummary.js';
import type { StudyOutcome } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { OverlapCounts } from '../../methods/comparison/measureOverlap.js';
import type { GeneTestModel, Result } from './core.js';

export interface Cell<Test> {
  contrast: Contrast;
  outcome: StudyOutcome;
  test: Test | null;
}

export type ComparisonModel = Result<ComparisonSummary>;
export type ContrastModel = Contrast;
export type ContrastPairModel = Result<ContrastPair> & { contrasts: Contrast[] };
export type OverlapModel = OverlapCounts;
export type EffectPairModel = EffectPair;
export type TermComparisonModel = Stored.TermComparison;
export type SetComparisonModel = Stored.TermComparison;
export type GeneComparisonModel = Stored.GeneComparison;
export type TermCellModel = Cell<ListedTermTest>;
export type SetCellModel = Cell<ListedTermTest>;
export type GeneCellModel = Cell<GeneTestModel>;

export type ReplicationModel = Result<ReplicationSummary>;
export type SetReplicationModel = Stored.SetReplication;
export type MatchingModel = Result<MatchingSummary>;
export type SetMatchModel = Stored.SetMatch;
export type ReleaseComparisonModel = Result<ReleaseComparisonSummary>;
export type TermChangeModel = ListedTermChange;
