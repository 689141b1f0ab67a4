import { indexes } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { counted } from '../../base/wording.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { collectionGenes } from '../../catalog/genes/collectionGenes.js';
import type { EnrichmentInput, EnrichmentSettings } from '../../generated/graphql.js';
import type { TermTest } from '../../generated/prisma/client.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows, type NewRow } from '../../store/insertRows.js';
import { saveRows } from '../common/geneSets.js';
import { loadSummary, saveLedger, saveSummary } from '../common/summaries.js';
import type { DifferentialExpressionSummary } from '../differentialExpression/DifferentialExpressionSummary.js';
import { describeEffect } from '../groups/describeQuestion.js';
import { describeEnrichment } from './describeEnrichment.js';
import type { EnrichmentPlan } from './EnrichmentPlan.js';
import type { EnrichmentSummary } from './EnrichmentSummary.js';
import { byFisherP, enrichCollection, enrichTerms, retainedGenes, type TestedSet } from './enrichTerms.js';
import { loadCandidates } from './loadCandidates.js';
import { loadShifts } from './loadShifts.js';
import { NameResolver } from './NameResolver.js';
import { requestEnrichment } from './requestEnrichment.js';
import type { SelectedGenes } from './SelectedGenes.js';
import { keyOfSet, NO_SHIFT, type ShiftColumns } from './shiftTerms.js';
import { countShifts, stateFindings } from './stateFindings.js';

/** The gene set of the selected genes. After it come, for each aspect, those of them in its retained terms. */
export const SELECTED_SET = 0;

function explainEmpty(genes: SelectedGenes, tests: TestedSet[], settings: EnrichmentSettings): string | null {
  if (tests.some((test) => test.retained)) return null;
  if (tests.length === 0)
    return `No term has ${counted(settings.minTermSize, 'gene')} of the universe${settings.maxTermSize ? `, and at most ${settings.maxTermSize}` : ''}.`;
  if (genes.significantCount === 0) {
    return genes.ranks ? `No gene has q below ${settings.geneThreshold}.` : 'No listed gene is in the universe.';
  }
  return `No term is enriched among the ${counted(genes.selectedCount, 'selected gene')}.`;
}

export const enrichment: Analysis<EnrichmentInput, EnrichmentPlan> = {
  name: 'ENRICHMENT',
  version: 2,
  request: async (db, input) => ({ analysis: enrichment, ...(await requestEnrichment(db, input)) }),
  describe: describeEnrichment,

  async compute(plan, context) {
    const { store, runId, stages, progress } = context;
    const { annotationSetId, settings } = plan;
    progress(0, 'Loading annotations');
    const index = await AnnotationIndex.load(
      store.db,
      annotationSetId,
      followedRelations(settings.includeRegulates),
      settings.evidence,
    );
    const names = new NameResolver(store.db, annotationSetId);
    const candidates = await loadCandidates({ ...context, plan, index, names });
    const { rows, genes, ledger } = candidates;
    progress(0.2, 'Testing terms');
    const geneIds = rows.map((row) => row.geneId);
    const aspects = enrichTerms(index.termsOf(geneIds), genes, settings);
    const collections = await Promise.all(
      plan.collectionIds.map(async (collectionId, number) => {
        const sets = await collectionGenes(store.db, { collectionId, annotationSetId }, geneIds);
        const tests = enrichCollection(sets, genes, settings);
        const name = settings.collections![number];
        if (tests.length === 0)
          names.notes.push(`No set of "${name}" has ${counted(settings.minTermSize, 'tested gene')}.`);
        return { tests };
      }),
    );
    const families = [...aspects, ...collections];
    const fitting = { ...context, progress: startPart(progress, 0.4, 0.9, 'Testing shifts') };
    const shifts = settings.shifts ? await loadShifts(fitting, { plan, candidates, families }) : null;
    const shiftOf = (test: TestedSet): ShiftColumns => shifts?.shiftOf.get(keyOfSet(test)) ?? NO_SHIFT;

    const { significantCount, selectedCount, capped } = genes;
    const selected = indexes(rows.length).filter((gene) => genes.selected[gene]);
    const storedIndex = new Int32Array(rows.length);
    selected.forEach((gene, row) => (storedIndex[gene] = row));
    const toRows = (set: ArrayLike<number>): number[] => {
      const stored = [];
      for (let member = 0; member < set.length; member++)
        if (genes.selected[set[member]]) stored.push(storedIndex[set[member]]);
      return stored;
    };
    const sets = [selected, ...aspects.map(({ tests }) => retainedGenes(tests, genes))].map(toRows);
    const sorted = families.flatMap((family) => family.tests).sort(byFisherP);
    const tests: (TestedSet & Omit<TermTest, 'rows'>)[] = [];
    // The database takes in the first rows while the last are made.
    function* storedTests(): Generator<NewRow<'TermTest'>> {
      for (const [position, test] of sorted.entries()) {
        const rows = test.selectedCount > 0 ? toRows(test.genes) : [];
        const stored = Object.assign(test, shiftOf(test), { runId, geneSet: SELECTED_SET, position, rows });
        tests.push(stored);
        yield stored;
      }
    }
    const unannotated = geneIds.filter((id) => !index.isAnnotated(id)).length;
    const capNote =
      `Of ${counted(significantCount, 'significant gene')}, only the strongest ${selectedCount} were selected ` +
      `(\`maxSelectedFraction\` ${settings.maxSelectedFraction}).`;

    return async (db) => {
      const selectedRows = selected.map((gene) => ({ labels: rows[gene].labels, gene: { id: geneIds[gene] } }));
      await saveRows(db, runId, selectedRows, sets);
      await insertRows(db, 'TermTest', storedTests(), { without: ['genes', 'order'] });
      if (shifts) await insertRows(db, 'GeneRanking', [{ runId, ...shifts.ranking }]);
      const stage = 'tests' in stages ? await loadSummary<DifferentialExpressionSummary>(db, stages.tests) : null;
      await saveSummary<EnrichmentSummary>(db, runId, {
        aspects: aspects.map(({ summary, tests }) => ({ ...summary, ...countShifts(tests.map(shiftOf)) })),
        testedCount: rows.length,
        unannotatedCount: unannotated,
        significantCount,
        selectedCount,
        capped,
        matched: !!genes.precision,
        shifts: shifts && (shifts.hasBothTests ? 'BOTH' : 'COMPETITIVE'),
        findings: await stateFindings(db, tests, { settings, effect: stage && describeEffect(stage.design.groups) }),
        testsRunId: stages.tests ?? null,
        ignored: names.ignored(),
        accounting: ledger
          ? await saveLedger(db, runId, ledger, unannotated)
          : stage && { ...stage.accounting, unannotated },
        notes: [...names.notes, ...(capped ? [capNote] : [])],
        emptyReason: explainEmpty(
          genes,
          aspects.flatMap((aspect) => aspect.tests),
          settings,
        ),
      });
    };
  },
};
