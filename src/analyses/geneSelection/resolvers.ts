import { sum } from '../../base/collections.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { positionedId, pValue } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { presentEvaluation, tuning } from '../classification/resolvers.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { geneSetDownloads } from './downloads.js';
import { RANDOM_SETS } from './geneSelection.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

export type GeneSelectionModel = Result<GeneSelectionSummary>;

export const resolvers: Resolvers = {
  Classification: {
    subset: async ({ runId, position }, _, { batches }) =>
      (await batches.rows('GeneSubset', { runId }, sql`position`))[position],
    chance({ accuracy, randomAccuracies: accuracies }) {
      if (accuracies.length === 0) return null;
      const asGood = accuracies.filter((other) => other >= accuracy).length;
      const p = (1 + asGood) / (1 + accuracies.length);
      const selectionHelped = asGood === 0 && accuracies.length < RANDOM_SETS ? null : p <= 0.05;
      return {
        accuracies,
        meanAccuracy: sum(accuracies) / accuracies.length,
        pValue: { ...pValue(Math.log10(p)), p },
        selectionHelped,
      };
    },
  },
  GeneSelection: {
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
