import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import type { BuiltMatrix } from '../../catalog/matrix/MatrixSource.js';
import { indexOfEach, pick } from '../../collections.js';
import type { EnrichmentSettings, GeneSelectionInput, Venn } from '../../generated/graphql.js';
import { SubsetKind } from '../../generated/prisma/client.js';
import { gather } from '../../methods/statistics/moments.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import type { Database } from '../../store/Store.js';
import { type ChooseGenes, evaluateSubsets, type ForestsPlan } from '../classification/evaluateSubsets.js';
import { reportedColumns, requestTraining } from '../classification/requestTraining.js';
import { type ForestsSummary, saveForests } from '../classification/saveForests.js';
import { loadMembers, saveRows } from '../common/geneSets.js';
import { loadSummary, saveSummary } from '../common/summaries.js';
import { testGenes } from '../differentialExpression/testGenes.js';
import { enrichment, type EnrichmentSummary, SELECTED_SET } from '../enrichment/enrichment.js';
import { ASPECTS, enrichTerms, selectByScore } from '../enrichment/enrichTerms.js';
import { chooseTest, type TestChoice } from '../groups/chooseTest.js';
import { restrictGroups } from '../groups/Groups.js';
import { requestGroups, requireGroupSizes } from '../groups/requestGroups.js';
import { combineAspects, countVenn } from './combineAspects.js';

export interface GeneSelectionPlan extends ForestsPlan {
  annotationSetId: number;
  choice: TestChoice;
  settings: EnrichmentSettings;
}

export interface GeneSelectionSummary extends ForestsSummary {
  venn: Venn;
  enrichmentRunId: number;
  emptyReason: string | null;
}

/** For each aspect, the ids of the selected genes in its retained terms, as the enrichment stage stored them. */
async function storedSelection(db: Database, runId: number): Promise<number[][]> {
  const sets = await Promise.all(ASPECTS.map((_, aspect) => loadMembers(db, runId, SELECTED_SET + 1 + aspect)));
  return sets.map((members) => members.map(({ geneId }) => geneId!));
}

/** The same for one fold, which is not worth a stored run. */
async function foldSelection(
  { groups, choice, settings }: GeneSelectionPlan,
  index: AnnotationIndex,
  { rows, libraries }: BuiltMatrix,
  training: number[],
): Promise<number[][]> {
  const trainingRows = rows.map((row) => ({ ...row, values: gather(row.values, training) }));
  const method = { test: choice.test, areCounts: libraries !== null };
  const { genes } = await testGenes(trainingRows, restrictGroups(groups, training), method);
  const geneIds = genes.map(({ row }) => row.gene!.id);
  const selection = selectByScore(genes, settings);
  if (selection.selectedCount === 0) return ASPECTS.map(() => []);
  return enrichTerms(index.termsOf(geneIds), selection, settings).retainedGenes.map((own) => pick(geneIds, own));
}

export const geneSelection: Analysis<GeneSelectionInput, GeneSelectionPlan> = {
  name: 'GENE_SELECTION',
  version: 1,

  async request(db, { annotations, enrichment: settings, ...input }) {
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
    const reads = matrix.reads();
    return {
      analysis: geneSelection,
      input: { groups: groupsInput, annotations, enrichment: settings, training: training.input },
      plan: {
        matrix: matrix.plan,
        groups,
        training: training.plan,
        annotationSetId: annotationSet.id,
        choice,
        settings,
      },
      seed: training.plan.seed,
      ...reads,
      stages: { ...reads.stages, enrichment: await enrichment.request(db, { source, annotations, settings }) },
    };
  },

  async compute(plan, { store, runId, stages, progress }) {
    let index: AnnotationIndex | undefined;
    const chooseGenes: ChooseGenes = async (built, training, inFold) => {
      if (inFold) {
        index ??= await AnnotationIndex.load(
          store.db,
          plan.annotationSetId,
          followedRelations(plan.settings.includeRegulates),
        );
      }
      const geneIds = inFold
        ? await foldSelection(plan, index!, built, training)
        : await storedSelection(store.db, stages.enrichment);
      const rowOfGene = indexOfEach(built.rows.map(({ gene }) => gene!.id));
      const byAspect = geneIds.map((ids) => ids.map((id) => rowOfGene.get(id)!));
      return combineAspects(built.rows.length, byAspect);
    };
    const evaluated = await evaluateSubsets(store, plan, chooseGenes, progress);
    const { built, subsets } = evaluated.reported;

    return async (db) => {
      const rows = built.rows.map(({ labels, gene }) => ({ labels, gene }));
      const kinds = Object.values(SubsetKind);
      await saveRows(db, runId, rows, subsets);
      await insertRows(
        db,
        'GeneSubset',
        subsets.map((genes, position) => ({ runId, position, kind: kinds[position], geneCount: genes.length })),
      );
      const forests = await saveForests(db, runId, plan, evaluated);
      const stage = await loadSummary<EnrichmentSummary>(db, stages.enrichment);
      await saveSummary<GeneSelectionSummary>(db, runId, {
        ...forests,
        accounting: { ...forests.accounting, unannotated: stage.unannotatedCount },
        venn: countVenn(rows.length, subsets),
        enrichmentRunId: stages.enrichment,
        emptyReason: stage.emptyReason,
      });
    };
  },
};
