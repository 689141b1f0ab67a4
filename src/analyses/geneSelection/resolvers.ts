import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, resultId, summaryResult } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { presentEvaluation, tuning } from '../classification/resolvers.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { geneSetDownloads } from './downloads.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

export type GeneSelectionModel = Result<GeneSelectionSummary>;

export const resolvers: Resolvers = {
  GeneSelectionRun: { result: summaryResult<GeneSelectionSummary> },
  GeneSelection: {
    id: resultId,
    subsets: ({ runId }, _, { batches }) => batches.rows('GeneSubset', { runId }, sql`position`),
    enrichment: ({ enrichmentRunId }, _, context) => context.summary<EnrichmentSummary>(enrichmentRunId),
    evaluation: presentEvaluation,
    tuning,
  },
  GeneSubset: {
    id: positionedId('subset'),
    downloads: downloadsField(geneSetDownloads, positionedId('subset')),
    classification: ({ runId, position }, _, { batches }) => batches.row('Classification', { runId, position }),
  },
};
