import { pick } from '../../base/collections.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import type { GeneSelectionInput } from '../../generated/graphql.js';
import { SubsetKind } from '../../generated/prisma/client.js';
import type { DividedAnalysis, RunRequest } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { forestsCost, withTestsInFolds } from '../classification/forestsCost.js';
import { requestTraining } from '../classification/requestTraining.js';
import { saveForests } from '../classification/saveForests.js';
import { reportedColumns } from '../classification/splits.js';
import { loadSummary, saveSummary } from '../common/summaries.js';
import { enrichment } from '../enrichment/enrichment.js';
import type { EnrichmentSummary } from '../enrichment/EnrichmentSummary.js';
import { chooseTest } from '../groups/chooseTest.js';
import { restrictGroups } from '../groups/Groups.js';
import { requestGroups, requireGroupSizes } from '../groups/requestGroups.js';
import { countVenn, PANEL } from './combineAspects.js';
import { describeSelection } from './describeSelection.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';
import type { GeneSelectionSummary } from './GeneSelectionSummary.js';
import { savePanel } from './savePanel.js';
import {
  computeSelectionPart,
  divideSelection,
  type Kept,
  type Output,
  type Part,
  type Shared,
} from './selectionParts.js';
import { stateFindings } from './stateFindings.js';

/** The fewest that can give p = 0.05. A large study gets fewer, since its forests are slow and its accuracies exact. */
export const RANDOM_SETS = 19;
const LARGE_STUDY = { samples: 1000, randomSets: 4 };
/** About what one assay at the bench measures. */
const MAX_PANEL_GENES = 30;

export const geneSelection: DividedAnalysis<GeneSelectionInput, GeneSelectionPlan, Shared, Part, Kept, Output> = {
  name: 'GENE_SELECTION',
  version: 2,
  describe: describeSelection,

  async request(db, { annotations, ...input }) {
    const annotationSet = await requireAnnotationSet(db, annotations);
    const request = await requestGroups(db, input.groups, { annotationSet, tested: true });
    const { groups, matrix, table } = request;
    // A test needs two subjects a group, and one more is held out.
    requireGroupSizes(groups, 3, table);
    const training = requestTraining(request, input.training, 2);
    const columns = reportedColumns(matrix.plan.samples.length, training.plan.evaluation);
    const choice = chooseTest(restrictGroups(groups, columns), request.input.test);
    const groupsInput = { ...request.input, test: choice.test };
    const isHoldout = training.plan.evaluation.method === 'HOLDOUT';
    const sampleNames = isHoldout ? table.names(pick(matrix.plan.samples, columns)) : matrix.input.sampleNames;
    const source = {
      groups: { ...input.groups, levels: groups.levels, matrix: { ...input.groups.matrix, sampleNames } },
    };
    const stage = await enrichment.request(db, { source, annotations, settings: input.enrichment });
    const { settings } = stage.plan;
    const usualSets = matrix.plan.samples.length < LARGE_STUDY.samples ? RANDOM_SETS : LARGE_STUDY.randomSets;
    const randomSets = input.randomSets ?? usualSets;
    const maxPanelGenes = input.maxPanelGenes ?? MAX_PANEL_GENES;
    // Choosing the panel takes about as long as three forests on the union.
    const forests = forestsCost(
      matrix.size,
      training.plan,
      1 + settings.maxSelectedFraction * (3 + 5 * (1 + randomSets)),
    );
    const cost = withTestsInFolds(forests, training.plan, (stage.stages.tests as RunRequest).cost);
    const reads = matrix.reads();
    return {
      analysis: geneSelection,
      input: {
        groups: groupsInput,
        annotations,
        enrichment: settings,
        training: training.input,
        randomSets,
        maxPanelGenes,
      },
      plan: {
        matrix: matrix.plan,
        groups,
        training: training.plan,
        annotationSetId: annotationSet.id,
        choice,
        settings,
        randomSets,
        maxPanelGenes,
        cost,
      },
      seed: training.plan.seed,
      cost,
      ...reads,
      stages: { ...reads.stages, enrichment: stage },
    };
  },

  divide: divideSelection,
  computePart: computeSelectionPart,

  combine(plan, { kept, outputs }, { runId, stages }) {
    const { rows, subsets, panel } = kept;
    const evaluated = {
      ...kept,
      subsets: panel ? subsets : subsets.slice(0, PANEL),
      forests: outputs.flatMap(({ forests }) => forests),
      folds: outputs.flatMap(({ folds }) => folds),
    };
    return Promise.resolve(async (db) => {
      const forests = await saveForests(db, runId, plan, evaluated);
      const trials = [kept, ...outputs].flatMap(({ panelTrials }) => panelTrials);
      if (panel) await savePanel(db, runId, plan, { ...evaluated, panel, trials });
      const subsetSizes = subsets.slice(0, PANEL).map(({ length }) => length);
      await insertRows(
        db,
        'GeneSubset',
        Object.values(SubsetKind).map((kind, position) => ({
          runId,
          position,
          kind,
          geneCount: subsetSizes[position],
        })),
      );
      const stage = await loadSummary<EnrichmentSummary>(db, stages.enrichment);
      await saveSummary<GeneSelectionSummary>(db, runId, {
        ...forests,
        accounting: { ...forests.accounting, unannotated: stage.unannotatedCount },
        subsetSizes,
        venn: countVenn(rows.length, subsets),
        enrichmentRunId: stages.enrichment,
        emptyReason: stage.emptyReason,
        panelSize: panel?.size,
        findings: await stateFindings(db, runId, plan),
      });
    });
  },
};
