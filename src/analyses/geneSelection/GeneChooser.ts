import type { AnnotationIndex } from '../../catalog/genes/AnnotationIndex.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { indexes, indexOfEach, pick } from '../../collections.js';
import { deriveSeed, Random } from '../../methods/Random.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { GeneSubsets } from '../classification/evaluateSubsets.js';
import type { TrainingSet } from '../classification/TrainingSet.js';
import { loadMembers } from '../common/geneSets.js';
import { testGenes } from '../differentialExpression/testGenes.js';
import { SELECTED_SET } from '../enrichment/enrichment.js';
import { ASPECTS, createEnricher, retainedGenes } from '../enrichment/enrichTerms.js';
import { selectByScore } from '../enrichment/SelectedGenes.js';
import { restrictGroups } from '../groups/Groups.js';
import { combineAspects } from './combineAspects.js';
import type { GeneSelectionPlan } from './geneSelection.js';

/** Gives each training set its six subsets, and the random sets to compare them with. */
export class GeneChooser {
  /** A random set is the first genes of one of these, so that it stays nearly the same from fold to fold, as a subset does. */
  private randomOrders: number[][] = [];

  constructor(
    private readonly plan: GeneSelectionPlan,
    private readonly index: AnnotationIndex,
    private readonly context: RunContext,
  ) {}

  async choose(set: TrainingSet, fold: MatrixSource | null): Promise<GeneSubsets> {
    const geneIds = set.rows.map(({ gene }) => gene!.id);
    if (!fold) {
      const random = new Random(deriveSeed(this.plan.training.seed, 'random sets'));
      this.randomOrders = indexes(this.plan.randomSets).map(() => random.shuffle([...geneIds]));
    }
    const rowOfGene = indexOfEach(geneIds);
    const rowsOf = (ids: number[]): number[] => ids.map((id) => rowOfGene.get(id)).filter((row) => row !== undefined);
    const byAspect = fold ? await this.selectInFold(fold, set.training) : await this.storedSelection();
    const { subsets, tuneOn } = combineAspects(geneIds.length, byAspect.map(rowsOf));
    const orders = this.randomOrders.map(rowsOf);
    const selected = subsets.slice(0, -1);
    return {
      subsets,
      tuneOn,
      randomSets: [...selected.map(({ length }) => orders.map((order) => order.slice(0, length))), []],
    };
  }

  /** For each aspect, the ids of the selected genes in its retained terms, as the enrichment stage stored them. */
  private async storedSelection(): Promise<number[][]> {
    const { store, stages } = this.context;
    const sets = await Promise.all(
      ASPECTS.map((_, aspect) => loadMembers(store.db, stages.enrichment, SELECTED_SET + 1 + aspect)),
    );
    return sets.map((members) => members.map(({ geneId }) => geneId!));
  }

  /** The same for one fold, which is not worth a stored run. */
  private async selectInFold(source: MatrixSource, training: number[]): Promise<number[][]> {
    const { groups, choice, settings } = this.plan;
    const options = {
      groups: restrictGroups(groups, training),
      columns: training,
      test: choice.test,
      withNormality: false,
    };
    const { genes } = await testGenes(this.context.threads, await source.scan({ training }), options);
    const selection = selectByScore(genes, settings);
    if (selection.selectedCount === 0) return ASPECTS.map(() => []);
    const geneIds = genes.map(({ row }) => row.gene!.id);
    const aspects = createEnricher(this.index.termsOf(geneIds), settings)(selection);
    return aspects.map(({ tests }) => pick(geneIds, retainedGenes(tests, selection)));
  }
}
