// The panel of a training set, and what it makes of samples that had no part in choosing it.
import { indexOfEach, pick } from '../../base/collections.js';
import { mostProbableClasses } from '../../methods/classification/mostProbableClasses.js';
import type { PanelChoice } from '../../methods/panel/choosePanel.js';
import { predictWithEach } from '../classification/evaluateForests.js';
import type { Preparation } from '../classification/prepareForests.js';
import type { TrainingSet } from '../classification/TrainingSet.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

/** Dozens of forests are grown to choose one panel, and more trees chose no better ones. */
const ELIMINATION_TREES = 25;

/** What one split's panels did at each size. */
export interface PanelTrial {
  /** The ids of the genes that lasted longest, in that order. */
  order: number[];
  /** For each size, the test samples that were classified right. */
  hits: number[];
  tested: number;
}

/** In rows of the set; null for an empty union. */
export async function panelOf(
  { training, maxPanelGenes }: GeneSelectionPlan,
  set: TrainingSet,
  union: number[],
): Promise<PanelChoice | null> {
  if (union.length === 0) return null;
  const settings = { ...training.forest, trees: ELIMINATION_TREES };
  const choice = await set.choosePanel(union, { settings, seed: training.seed, maxGenes: maxPanelGenes });
  const rowOfSlot = indexOfEach(set.slots);
  const inRows = (slots: number[]): number[] => slots.map((slot) => rowOfSlot.get(slot)!);
  return { ...choice, order: inRows(choice.order), foldOrders: choice.foldOrders.map(inRows) };
}

/** Ascending, as the rows of every gene set are. */
export function panelRows(panel: Pick<PanelChoice, 'order'> | null, size: number): number[] {
  return panel?.order.slice(0, size).sort((first, second) => first - second) ?? [];
}

export async function tryPanelSizes(
  plan: GeneSelectionPlan,
  prepared: Preparation & { panel: PanelChoice | null },
  { sizes, split }: { sizes: number[]; split: number },
): Promise<PanelTrial> {
  const { set, panel } = prepared;
  const actual = pick(plan.groups.groupOf, plan.training.evaluation.splits[split].test);
  const lists = sizes.map((size) => panelRows(panel, size));
  const answers = await predictWithEach(plan, prepared, { lists, split }, () => undefined);
  return {
    order: pick(set.rows, panel?.order ?? []).map(({ gene }) => gene!.id),
    hits: answers.map((answer) => mostProbableClasses(answer).filter((label, row) => label === actual[row]).length),
    tested: actual.length,
  };
}
