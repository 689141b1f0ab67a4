import { compareText, indexes, indexOfEach, pick } from '../../base/collections.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { PanelChoice } from '../../methods/panel/choosePanel.js';
import { deriveSeed, Random } from '../../methods/Random.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { ChooseGenes, GeneSubsets } from '../classification/prepareForests.js';
import type { TrainingSet } from '../classification/TrainingSet.js';
import { loadMembers } from '../common/geneSets.js';
import type { TestedGene } from '../differentialExpression/finishTests.js';
import { testGenes } from '../differentialExpression/testGenes.js';
import { SELECTED_SET } from '../enrichment/enrichment.js';
import { ASPECTS, enrichTerms, retainedGenes } from '../enrichment/enrichTerms.js';
import { selectByScore } from '../enrichment/SelectedGenes.js';
import { restrictGroups } from '../groups/Groups.js';
import { ALL_GENES, combineAspects, UNION } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';
import { panelOf, panelRows } from './panels.js';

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

export interface SelectedSets extends GeneSubsets {
  panel: PanelChoice | null;
}

/** The six subsets and the panel of a training set, and the random sets to compare them with, from lists of gene ids. */
async function setsOf(
  plan: GeneSelectionPlan,
  set: TrainingSet,
  byAspect: number[][],
  orders: number[][],
): Promise<SelectedSets> {
  const rowOfGene = indexOfEach(geneIdsOf(set));
  const rowsOf = (ids: number[], most = Infinity): number[] => {
    const rows = [];
    for (let next = 0; next < ids.length && rows.length < most; next++) {
      if (rowOfGene.has(ids[next])) rows.push(rowOfGene.get(ids[next])!);
    }
    return rows;
  };
  const combined = combineAspects(
    set.rows.length,
    byAspect.map((ids) => rowsOf(ids)),
  );
  const panel = await panelOf(plan, set, combined.subsets[UNION]);
  const subsets = [...combined.subsets, panelRows(panel, panel?.size ?? 0)];
  const longest = Math.max(...subsets.map(({ length }, position) => (position === ALL_GENES ? 0 : length)));
  const rowOrders = orders.map((order) => rowsOf(order, longest));
  const randomSets = subsets.map(({ length }, position) =>
    position === ALL_GENES ? [] : rowOrders.map((order) => order.slice(0, length)),
  );
  return { ...combined, subsets, randomSets, panel };
}

/** The selected genes in each aspect's retained terms, as the enrichment stage stored them. */
export function chooseAsStored(plan: GeneSelectionPlan, { store, stages }: RunContext): ChooseGenes<SelectedSets> {
  return async (set) => {
    const sets = await Promise.all(
      ASPECTS.map((_, aspect) => loadMembers(store.db, stages.enrichment, SELECTED_SET + 1 + aspect)),
    );
    const byAspect = sets.map((members) => members.map(({ geneId }) => geneId!));
    return setsOf(plan, set, byAspect, randomOrders(plan, geneIdsOf(set)));
  };
}

/** Tests genes and terms on some columns. `byAspect` holds indexes of the tested rows. */
export type SelectByAspect = (
  source: MatrixSource,
  columns: number[],
) => Promise<{ rows: TestedGene['row'][]; byAspect: number[][] }>;

/** Genes go in one order, so that the index gathers their terms anew only when a fold tests others. */
export function createSelector(
  { groups, choice, settings }: GeneSelectionPlan,
  index: AnnotationIndex,
): SelectByAspect {
  return async (source, columns) => {
    const options = { groups: restrictGroups(groups, columns), columns, test: choice.test, reported: false };
    const { genes: tested } = await testGenes(source, options);
    const genes = tested.toSorted((first, second) =>
      compareText(first.row.gene!.accession, second.row.gene!.accession),
    );
    const rows = genes.map(({ row }) => row);
    const selection = selectByScore(genes, settings);
    if (selection.selectedCount === 0) return { rows, byAspect: ASPECTS.map(() => []) };
    const aspects = enrichTerms(index.termsOf(geneIdsOf({ rows })), selection, settings, (test) => test.retained);
    return { rows, byAspect: aspects.map(({ tests }) => retainedGenes(tests, selection)) };
  };
}

/** The subsets and the panel of a fold, which is not worth a stored run. */
export function chooseInFold(
  plan: GeneSelectionPlan,
  { index, orders }: { index: AnnotationIndex; orders: number[][] },
): ChooseGenes<SelectedSets> {
  const select = createSelector(plan, index);
  return async (set, source) => {
    const { rows, byAspect } = await select(source, set.training);
    const ids = byAspect.map((ofAspect) => geneIdsOf({ rows: pick(rows, ofAspect) }));
    return setsOf(plan, set, ids, orders);
  };
}
