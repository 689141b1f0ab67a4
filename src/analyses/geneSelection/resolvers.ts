import { sum } from '../../base/collections.js';
import type { Resolvers } from '../../generated/graphql.js';
import type { Classification } from '../../generated/prisma/client.js';
import type { Context, Result } from '../../resolving/Context.js';
import { downloadsField } from '../../resolving/downloadsField.js';
import { type Positioned, positionedId, pValue, resultRow } from '../../resolving/fields.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';
import { presentEvaluation, tuning } from '../classification/resolvers.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { geneSetDownloads } from './downloads.js';
import { RANDOM_SETS } from './geneSelection.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';

export type GeneSelectionModel = Result<GeneSelectionSummary>;
export type SubstituteModel = Result<{ position: number; correlation: number }>;

function classification(
  { runId, position }: Positioned,
  _args: unknown,
  { batches }: Context,
): Promise<Classification> {
  return batches.row('Classification', { runId, position });
}

export const resolvers: Resolvers = {
  Classification: {
    subset: async ({ runId, position }, _, { batches }) =>
      (await batches.rows('GeneSubset', { runId }, sql`position`))[position],
    panel: ({ runId, position }, _, { batches }) => batches.row('GenePanel', { runId, position }),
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
    findings: ({ findings }) => findings ?? [],
    panel: ({ runId }, _, { batches }) => batches.row('GenePanel', { runId }),
    subsets: ({ runId }, _, { batches }) => batches.rows('GeneSubset', { runId }, sql`position`),
    enrichment: ({ enrichmentRunId }, _, context) => context.summary<EnrichmentSummary>(enrichmentRunId),
    evaluation: presentEvaluation,
    tuning,
  },
  GeneSubset: {
    id: positionedId('subset'),
    downloads: downloadsField(geneSetDownloads, positionedId('subset')),
    classification,
  },
  GenePanel: {
    id: positionedId('panel'),
    downloads: downloadsField(geneSetDownloads, positionedId('panel')),
    classification,
    accuracy: async (panel, args, context) => (await classification(panel, args, context)).accuracy,
    genes: ({ runId, position }, _, { batches }) => batches.rows('PanelGene', { runId, panel: position }, sql`rank`),
    curve: ({ curve }) => fromJson(curve),
  },
  PanelGene: {
    row: resultRow,
    terms: ({ termIds }, _, { batches }) => termIds.map((id) => batches.row('Term', { id })),
    substitutes: ({ runId, substitutes, correlations }) =>
      substitutes.map((position, place) => ({ runId, position, correlation: correlations[place] })),
  },
  Substitute: { row: resultRow },
};
