import { startPart } from '../../base/Progress.js';
import type { ComparisonInput } from '../../generated/graphql.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveSummary } from '../common/summaries.js';
import { combineGenes, combineTerms, type ComparedTerm } from './combineContrasts.js';
import { comparePairs, numberStudies } from './comparePairs.js';
import type { ComparisonSummary } from './ComparisonSummary.js';
import { describeComparison } from './describeComparison.js';
import { loadContrast, type LoadedContrast } from './loadContrast.js';
import { noteContrasts } from './noteContrasts.js';
import { type ComparisonPlan, contrastRole, requestComparison } from './requestComparison.js';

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
    const contrasts: LoadedContrast[] = [];
    for (const [index, contrast] of plan.contrasts.entries()) {
      progress((0.4 * index) / plan.contrasts.length, 'Reading the studies');
      contrasts.push(
        await loadContrast(store.db, contrast, { enrichmentRunId: stages[contrastRole(index)], ...plan.settings }),
      );
    }
    const pairs = await comparePairs(store.db, contrasts, startPart(progress, 0.4, 0.7, 'Comparing pairs'));
    progress(0.7, 'Combining the evidence');
    const studyOf = numberStudies(contrasts.length, pairs);
    const terms = combineTerms(contrasts, { studyOf, threshold: termThreshold });
    const genes = combineGenes(contrasts, { studyOf, threshold: geneThreshold });
    const goTerms = terms.filter(({ termId }) => termId !== null);
    const independentStudyCount = Math.max(...studyOf);

    return async (db) => {
      await insertRows(
        db,
        'TermComparison',
        terms.map((term, position) => ({ runId, position, ...term })),
      );
      await insertRows(
        db,
        'GeneComparison',
        genes.map((gene, position) => ({ runId, position, ...gene })),
      );
      await saveSummary<ComparisonSummary>(db, runId, {
        contrasts: contrasts.map(({ datasetId, levels, enrichmentRunId, testsRunId }, index) => ({
          datasetId,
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
        notes: noteContrasts(contrasts, pairs, studyOf),
        emptyReason: explainEmpty(goTerms, independentStudyCount),
      });
    };
  },
};
