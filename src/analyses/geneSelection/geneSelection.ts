import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import { pick } from '../../collections.js';
import type { EnrichmentSettings, GeneSelectionInput, Venn } from '../../generated/graphql.js';
import { SubsetKind } from '../../generated/prisma/client.js';
import { startPart } from '../../Progress.js';
import { requireRange } from '../../requireInput.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { evaluateSubsets, type ForestsPlan } from '../classification/evaluateSubsets.js';
import { forestsCost } from '../classification/forestsCost.js';
import { reportedColumns, requestTraining } from '../classification/requestTraining.js';
import { finishForests, type ForestsSummary } from '../classification/saveForests.js';
import { loadSummary, saveSummary } from '../common/summaries.js';
import { enrichment, type EnrichmentSummary } from '../enrichment/enrichment.js';
import { chooseTest, type TestChoice } from '../groups/chooseTest.js';
import { restrictGroups } from '../groups/Groups.js';
import { requestGroups, requireGroupSizes } from '../groups/requestGroups.js';
import { countVenn } from './combineAspects.js';
import { describeSelection } from './describeSelection.js';
import { GeneChooser } from './GeneChooser.js';

/** The fewest that can give p = 0.05. A large study gets fewer, since its forests are slow and its accuracies exact. */
export const RANDOM_SETS = 19;
const LARGE_STUDY = { samples: 1000, randomSets: 4 };

export interface GeneSelectionPlan extends ForestsPlan {
  annotationSetId: number;
  choice: TestChoice;
  settings: EnrichmentSettings;
  randomSets: number;
}

export interface GeneSelectionSummary extends ForestsSummary {
  subsetSizes: number[];
  venn: Venn;
  enrichmentRunId: number;
  emptyReason: string | null;
}

export const geneSelection: Analysis<GeneSelectionInput, GeneSelectionPlan> = {
  name: 'GENE_SELECTION',
  version: 1,
  describe: describeSelection,

  async request(db, { annotations, ...input }) {
    const annotationSet = await requireAnnotationSet(db, annotations);
    const request = await requestGroups(db, input.groups, annotationSet);
    const { groups, matrix, table } = request;
    // A test needs two subjects a group, and one more is held out.
    requireGroupSizes(groups, 3, table);
    const training = requestTraining(request, input.training, 2);
    const columns = reportedColumns(matrix.plan.samples.length, training.plan.evaluation);
    const choice = chooseTest(restrictGroups(groups, columns), request.input.test);
    const groupsInput = { ...request.input, test: choice.test };
    const isHoldout = training.plan.evaluation.method === 'HOLDOUT';
    const sampleNames = isHoldout ? table.names(pick(matrix.plan.samples, columns)) : matrix.input.sampleNames;
    const source = { groups: { ...groupsInput, matrix: { ...matrix.input, sampleNames } } };
    const stage = await enrichment.request(db, { source, annotations, settings: input.enrichment });
    const { settings } = stage.plan;
    const usualSets = matrix.plan.samples.length < LARGE_STUDY.samples ? RANDOM_SETS : LARGE_STUDY.randomSets;
    const randomSets = requireRange('randomSets', input.randomSets ?? usualSets, 0, 199);
    const reads = matrix.reads();
    return {
      analysis: geneSelection,
      input: { groups: groupsInput, annotations, enrichment: settings, training: training.input, randomSets },
      plan: {
        matrix: matrix.plan,
        groups,
        training: training.plan,
        annotationSetId: annotationSet.id,
        choice,
        settings,
        randomSets,
      },
      seed: training.plan.seed,
      cost: forestsCost(matrix.size, training.plan, 1 + 5 * settings.maxSelectedFraction * (1 + randomSets)),
      ...reads,
      stages: { ...reads.stages, enrichment: stage },
    };
  },

  async compute(plan, context) {
    const { store, runId, stages, progress } = context;
    const { includeRegulates, evidence } = plan.settings;
    const index = await AnnotationIndex.load(
      store.db,
      plan.annotationSetId,
      followedRelations(includeRegulates),
      evidence,
    );
    const chooser = new GeneChooser(plan, index, context);
    const evaluated = await evaluateSubsets(plan, (set, fold) => chooser.choose(set, fold), {
      ...context,
      progress: startPart(progress, 0, 0.9),
    });
    const { set, subsets } = evaluated.reported;

    const retained = await store.db.termTest.findMany({
      where: { runId: stages.enrichment, retained: true },
      select: { termId: true },
    });
    const retainedIds = new Set(retained.map(({ termId }) => termId));
    const terms = index.termsOf(set.rows.map(({ gene }) => gene!.id)).filter(({ id }) => retainedIds.has(id));
    const saveForests = await finishForests(plan, evaluated, terms, {
      ...context,
      progress: startPart(progress, 0.9, 1),
    });

    return async (db) => {
      const forests = await saveForests(db);
      const subsetSizes = subsets.map(({ length }) => length);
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
        venn: countVenn(set.rows.length, subsets),
        enrichmentRunId: stages.enrichment,
        emptyReason: stage.emptyReason,
      });
    };
  },
};
