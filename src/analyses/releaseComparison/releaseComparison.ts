import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import type { EnrichmentInput, ReleaseComparisonInput } from '../../generated/graphql.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveSummary } from '../common/summaries.js';
import { enrichment } from '../enrichment/enrichment.js';
import type { EnrichmentPlan } from '../enrichment/EnrichmentPlan.js';
import { explainChanges, pairGenes } from './explainChanges.js';
import { followTerms } from './followTerms.js';
import { loadRelease } from './loadRelease.js';

type ReleaseComparisonPlan = Record<'before' | 'after', EnrichmentPlan>;

export interface ReleaseComparisonSummary {
  beforeRunId: number;
  afterRunId: number;
  sharedGeneCount: number;
  keptCount: number;
  gainedCount: number;
  lostCount: number;
}

export const releaseComparison: Analysis<ReleaseComparisonInput, ReleaseComparisonPlan> = {
  name: 'RELEASE_COMPARISON',
  version: 2,

  async request(db, input) {
    requireInput(input.before !== input.after, '`before` and `after` name the same annotation set.');
    const before = await enrichment.request(db, { ...input, annotations: input.before });
    const after = await enrichment.request(db, { ...input, annotations: input.after });
    const taxa = [before, after].map(({ annotationSet }) => annotationSet!.taxon);
    requireInput(taxa[0] === taxa[1], `The annotation sets are of different organisms: taxa ${taxa.join(' and ')}.`);
    const { source, settings } = before.input as EnrichmentInput;
    const { dataset, attributes, alsoReads, cost } = before;
    return {
      analysis: releaseComparison,
      input: { source, before: input.before, after: input.after, settings },
      plan: { before: before.plan, after: after.plan },
      seed: null,
      dataset,
      annotationSet: null,
      attributes,
      alsoReads,
      cost,
      stages: { '1 before': before, '2 after': after },
    };
  },

  async compute(plan, context) {
    const { store, runId, progress } = context;
    const { '1 before': beforeRunId, '2 after': afterRunId } = context.stages;
    progress(0, 'Loading annotations');
    const before = await loadRelease(context, plan.before, beforeRunId);
    progress(0.35);
    const after = await loadRelease(context, plan.after, afterRunId);
    progress(0.7, 'Following terms');
    const changes = explainChanges(before, after, await followTerms(store.db, before.ontologyId, after.ontologyId));
    const count = (wanted: string): number => changes.filter(({ outcome }) => outcome === wanted).length;

    return async (db) => {
      await insertRows(
        db,
        'TermChange',
        changes.map((change, position) => ({ runId, position, ...change })),
      );
      await saveSummary<ReleaseComparisonSummary>(db, runId, {
        beforeRunId,
        afterRunId,
        keptCount: count('KEPT'),
        gainedCount: count('GAINED'),
        lostCount: count('LOST'),
        sharedGeneCount: pairGenes(before.genes, after.genes).filter((gene) => gene !== undefined).length,
      });
    };
  },

  describe: (_, { keptCount, gainedCount, lostCount }: ReleaseComparisonSummary, { stages }) => [
    'The enrichment was made under two annotation sets.',
    `First: ${stages['1 before']}`,
    `Second: ${stages['2 after']}`,
    'Terms were paired by accession, and merged or replaced ones with their successors.',
    `Both retained ${counted(keptCount, 'term')}, only the first ${lostCount}, and only the second ${gainedCount}.`,
  ],
};
