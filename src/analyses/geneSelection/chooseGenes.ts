import { indexes, indexOfEach, pick } from '../../base/collections.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { deriveSeed, Random } from '../../methods/Random.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { ChooseGenes, GeneSubsets } from '../classification/prepareForests.js';
import type { TrainingSet } from '../classification/TrainingSet.js';
import { loadMembers } from '../common/geneSets.js';
import type { TestedGene } from '../differentialExpression/finishTests.js';
import { testGenes } from '../differentialExpression/testGenes.js';
import { SELECTED_SET } from '../enrichment/enrichment.js';
import { ASPECTS, createEnricher, retainedGenes } from '../enrichment/enrichTerms.js';
import { selectByScore } from '../enrichment/SelectedGenes.js';
import { restrictGroups } from '../groups/Groups.js';
import { combineAspects } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

export const geneIdsOf = ({ rows }: { rows: TestedGene['row'][] }): number[] => rows.map(({ gene }) => gene!.id);

export function loadIndex(
  { annotationSetId, settings }: GeneSelectionPlan,
  { store }: RunContext,
): Promise<AnnotationIndex> {
  return AnnotationIndex.load(
    store.db,
    annotationSetId,
    followedRelations(settings.includeRegulates),
    settings.evidence,
  );
}

/** A random set is the first genes of one of these, so that it stays nearly the same from fold to fold, as a subset does. */
export function randomOrders(
  { training, randomSets }: GeneSelectionPlan,
  reportedGenes: readonly number[],
): number[][] {
  const random = new Random(deriveSeed(training.seed, 'random sets'));
  return indexes(randomSets).map(() => random.shuffle([...reportedGenes]));
}

/** The six subsets of a training set, and the random sets to compare them with, from lists of gene ids. */
function subsetsOf(set: TrainingSet, byAspect: number[][], orders: number[][]): GeneSubsets {
  const rowOfGene = indexOfEach(geneIdsOf(set));
  const rowsOf = (ids: number[]): number[] => ids.map((id) => rowOfGene.get(id)).filter((row) => row !== undefined);
  const { subsets, tuneOn } = combineAspects(set.rows.length, byAspect.map(rowsOf));
  const rowOrders = orders.map(rowsOf);
  const randomSets = subsets.slice(0, -1).map(({ length }) => rowOrders.map((order) => order.slice(0, length)));
  return { subsets, tuneOn, randomSets: [...randomSets, []] };
}

/** The selected genes in each aspect's retained terms, as the enrichment stage stored them. */
export function chooseAsStored(plan: GeneSelectionPlan, { store, stages }: RunContext): ChooseGenes {
  return async (set) => {
    const sets = await Promise.all(
      ASPECTS.map((_, aspect) => loadMembers(store.db, stages.enrichment, SELECTED_SET + 1 + aspect)),
    );
    const byAspect = sets.map((members) => members.map(({ geneId }) => geneId!));
    return subsetsOf(set, byAspect, randomOrders(plan, geneIdsOf(set)));
  };
}

/** Tests genes and terms on these columns. `byAspect` holds indexes of the tested rows. */
export async function selectByAspect(
  { groups, choice, settings }: GeneSelectionPlan,
  { source, index, columns }: { source: MatrixSource; index: AnnotationIndex; columns: number[] },
): Promise<{ rows: TestedGene['row'][]; byAspect: number[][] }> {
  const options = { groups: restrictGroups(groups, columns), columns, test: choice.test, reported: false };
  const { genes } = await testGenes(source, options);
  const rows = genes.map(({ row }) => row);
  const selection = selectByScore(genes, settings);
  if (selection.selectedCount === 0) return { rows, byAspect: ASPECTS.map(() => []) };
  const aspects = createEnricher(index.termsOf(geneIdsOf({ rows })), settings)(selection);
  return { rows, byAspect: aspects.map(({ tests }) => retainedGenes(tests, selection)) };
}

/** The subsets of a fold, which is not worth a stored run. */
export function chooseInFold(
  plan: GeneSelectionPlan,
  { index, orders }: { index: AnnotationIndex; orders: number[][] },
): ChooseGenes {
  return async (set, source) => {
    const { rows, byAspect } = await selectByAspect(plan, { source, index, columns: set.training });
    return subsetsOf(
      set,
      byAspect.map((ofAspect) => geneIdsOf({ rows: pick(rows, ofAspect) })),
      orders,
    );
  };
}
