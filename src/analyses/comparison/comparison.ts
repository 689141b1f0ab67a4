import pMap from 'p-map';
import { startPart } from '../../base/Progress.js';
import type { ComparisonInput } from '../../generated/graphql.js';
import { orderBySimilarity } from '../../methods/comparison/orderBySimilarity.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveSummary } from '../common/summaries.js';
import { combineGenes, combineTerms, type ComparedTerm } from './combineContrasts.js';
import { comparePairs, numberStudies } from './comparePairs.js';
import { type ComparisonPlan, contrastRole } from './ComparisonPlan.js';
import type { ComparisonSummary } from './ComparisonSummary.js';
import { describeComparison } from './describeComparison.js';
import { loadContrast } from './loadContrast.js';
import { noteContrasts } from './noteContrasts.js';
import { requestComparison } from './requestComparison.js';
import { stateFindings } from './stateFindings.js';

function explainEmpty(terms: ComparedTerm[], independentStudyCount: number): string | null {
  if (terms.some(({ replicated }) => replicated)) return null;
  if (independentStudyCount < 2) return 'The contrasts share samples or subjects, so nothing can replicate.';
  return terms.some(({ replicationLog10P }) => replicationLog10P !== null)
    ? 'No term has enough evidence in two studies at once.'
    : 'No term was tested in two studies.';
}

export const comparison: Analysis<ComparisonInput, ComparisonPlan> = {
  name: 'COMPARISON',
  version: 2,
  request: async (db, input) => ({ analysis: comparison, ...(await requestComparison(db, input)) }),
  describe: describeComparison,

  async compute(plan, { store, runId, stages, progress }) {
    const { geneThreshold, termThreshold } = plan.settings;
    progress(0, 'Reading the studies');
    const contrasts = await pMap(
      plan.contrasts,
      (contrast, index) =>
        loadContrast(store, contrast, { enrichmentRunId: stages[contrastRole(index)], ...plan.settings }),
      { concurrency: 2 },
    );
    const pairs = await comparePairs(store.db, contrasts, startPart(progress, 0.4, 0.7, 'Comparing pairs'));
    progress(0.7, 'Combining the evidence');
    const studyOf = numberStudies(contrasts.length, pairs);
    const terms = combineTerms(contrasts, { studyOf, threshold: termThreshold });
    const genes = combineGenes(contrasts, { studyOf, threshold: geneThreshold });
    const goTerms = terms.filter(({ termId }) => termId !== null);
    const independentStudyCount = Math.max(...studyOf);
    const similarities = contrasts.map(() => contrasts.map(() => 0));
    for (const { first, second, effectCorrelation } of pairs)
      similarities[first][second] = similarities[second][first] = effectCorrelation ?? 0;
    const order = orderBySimilarity(contrasts.length, (first, second) => similarities[first][second]);
    const countTerms = (verdict: 'shifted' | 'shiftReplicated'): number | null =>
      goTerms.some((term) => term[verdict] !== null) ? goTerms.filter((term) => term[verdict]).length : null;

    return async (db) => {
      await insertRows(
        db,
        'TermComparison',
        terms.map((term, position) => Object.assign(term, { runId, position })),
      );
      await insertRows(
        db,
        'GeneComparison',
        genes.map((gene, position) => Object.assign(gene, { runId, position })),
      );
      await saveSummary<ComparisonSummary>(db, runId, {
        contrasts: contrasts.map(({ datasetId, resultsId, within, levels, enrichmentRunId, testsRunId }, index) => ({
          datasetId,
          resultsId,
          within,
          place: order.indexOf(index) + 1,
          levels,
          enrichmentRunId,
          testsRunId,
          number: index + 1,
          independentStudy: studyOf[index],
        })),
        pairs,
        independentStudyCount,
        geneThreshold,
        termThreshold,
        geneCount: genes.length,
        replicatedTermCount: goTerms.filter(({ replicated }) => replicated).length,
        replicatedGeneCount: genes.filter(({ replicated }) => replicated).length,
        shiftedTermCount: countTerms('shifted'),
        replicatedShiftCount: countTerms('shiftReplicated'),
        findings: await stateFindings(db, { terms: goTerms, genes, independentStudyCount }),
        notes: [...plan.skipped, ...noteContrasts(contrasts, pairs, studyOf)],
        emptyReason: explainEmpty(goTerms, independentStudyCount),
      });
    };
  },
};
