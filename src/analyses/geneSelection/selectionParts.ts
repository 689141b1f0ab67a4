import { chunks, sum } from '../../base/collections.js';
import { Threads } from '../../base/Threads.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { Division, RunContext } from '../../runs/Analysis.js';
import { evaluateFolds, reportForest } from '../classification/evaluateForests.js';
import { growingSeconds, importanceBudget } from '../classification/forestsCost.js';
import { prepareForests } from '../classification/prepareForests.js';
import type { Evaluated } from '../classification/saveForests.js';
import { foldsOf, reportedColumns } from '../classification/splits.js';
import { type BinnedRows, TrainingSet } from '../classification/TrainingSet.js';
import { refuseCopiedChoices } from '../common/geneChoices.js';
import { chooseAsStored, chooseInFold, geneIdsOf, loadIndex, randomOrders } from './chooseGenes.js';
import { UNION } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';
import { type PanelTrial, tryPanelSizes } from './panels.js';
import { type ReportedPanel, reportPanel } from './savePanel.js';

/** A job has a cost of its own, which the folds of a small study would not repay one by one. */
const MOST_FOLD_PARTS = 4;
/** A briefer split is many small steps, which take longer to hand to threads than to do. Its parts still run side by side. */
const THREADED_SPLIT_SECONDS = 2;

function withFittingThreads({ cost, training }: GeneSelectionPlan, context: RunContext): RunContext {
  const isBrief = cost.seconds / (1 + foldsOf(training.evaluation).length) < THREADED_SPLIT_SECONDS;
  return isBrief ? { ...context, threads: new Threads(1) } : context;
}

export interface Shared {
  binned: BinnedRows;
  settings: ForestSettings;
  /** Those that the reported panel could have had. */
  panelSizes: number[];
}

/** The reported forest of one subset, or some folds of a cross-validation. */
export type Part = { genes: number[]; randomSets: number[][] } | { splits: number[] };
export type Kept = Omit<Evaluated, 'forests' | 'folds'> & { panel: ReportedPanel | null; panelTrials: PanelTrial[] };
export type Output = Pick<Evaluated, 'forests' | 'folds'> & { panelTrials: PanelTrial[] };

/** Chooses the reported genes, bins the matrix once for all their forests, and tunes. */
export async function divideSelection(
  plan: GeneSelectionPlan,
  given: RunContext,
): Promise<Division<Shared, Part, Kept>> {
  const context = withFittingThreads(plan, given);
  const { evaluation } = plan.training;
  await refuseCopiedChoices(context.store.db, context.runId, plan);
  const columns = reportedColumns(plan.matrix.samples.length, evaluation);
  const source = await MatrixSource.load(context, plan.matrix, { training: columns });
  const [prepared, index, retained] = await Promise.all([
    prepareForests(plan, { source, columns, chooseGenes: chooseAsStored(plan, context) }, context),
    loadIndex(plan, context),
    context.store.db.termTest.findMany({
      where: { runId: context.stages.enrichment, retained: true },
      select: { termId: true },
      orderBy: [{ fisherLog10P: 'asc' }, { position: 'asc' }],
    }),
  ]);
  const { set, subsets, randomSets, settings, tuning, ledger } = prepared;
  const genesOfTerm = new Map(index.termsOf(geneIdsOf(set)).map(({ id, genes }) => [id, genes]));
  const terms = retained.flatMap(({ termId }) =>
    genesOfTerm.has(termId!) ? { id: termId!, genes: genesOfTerm.get(termId!)! } : [],
  );
  const panel = prepared.panel && reportPanel(set, prepared.panel, subsets[UNION]);
  const panelSizes = panel?.curve.map(({ size }) => size) ?? [];
  const panelTrials =
    evaluation.method === 'HOLDOUT' ? [await tryPanelSizes(plan, prepared, { sizes: panelSizes, split: 0 })] : [];

  const binned = set.toData();
  // The bins are held as they are read, and again on shared memory.
  const bytes = 2 * (binned.bins.bins.byteLength + binned.bins.levels.byteLength);
  const secondsFor = (lists: number[][]): number =>
    growingSeconds(columns.length * sum(lists.map(({ length }) => length)), settings);
  const forestParts = subsets.map((genes, subset) => {
    const tested = evaluation.method === 'HOLDOUT' ? randomSets[subset] : [];
    const importance = importanceBudget({ rows: genes.length, columns: columns.length }, settings);
    const seconds = secondsFor([genes, ...tested]) + importance.seconds;
    return { input: { genes, randomSets: tested }, cost: { bytes, seconds } };
  });
  const folds = foldsOf(evaluation);
  const foldParts = chunks(folds, Math.ceil(folds.length / MOST_FOLD_PARTS)).map((splits) => ({
    input: { splits },
    cost: { bytes: plan.cost.bytes, seconds: (splits.length * plan.cost.seconds) / (1 + folds.length) },
  }));
  return {
    shared: { binned, settings, panelSizes },
    parts: [...forestParts, ...foldParts],
    kept: { rows: set.rows, terms, subsets, settings, tuning, ledger, panel, panelTrials },
  };
}

export async function computeSelectionPart(
  plan: GeneSelectionPlan,
  { shared: { binned, settings, panelSizes: sizes }, input }: { shared: Shared; input: Part },
  given: RunContext,
): Promise<Output> {
  const context = withFittingThreads(plan, given);
  if ('genes' in input) {
    const set = TrainingSet.restore(context.threads, plan.groups, binned);
    return { forests: [await reportForest(plan, { ...input, set, settings }, context)], folds: [], panelTrials: [] };
  }
  const [source, index] = await Promise.all([MatrixSource.load(context, plan.matrix), loadIndex(plan, context)]);
  const chooseGenes = chooseInFold(plan, { index, orders: randomOrders(plan, geneIdsOf(binned)) });
  const panelTrials: PanelTrial[] = [];
  const folds = await evaluateFolds(
    plan,
    {
      ...input,
      sourceFor: () => source,
      chooseGenes,
      async onPrepared(prepared, split) {
        panelTrials.push(await tryPanelSizes(plan, prepared, { sizes, split }));
      },
    },
    context,
  );
  return { forests: [], folds, panelTrials };
}
