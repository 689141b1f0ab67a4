// A gene selection's subset or panel, chosen anew in each fold of a classification that tests the samples which it was chosen on.
import { pick, sortedSet } from '../../base/collections.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { type Evaluation, reportedColumns } from '../classification/splits.js';
import { TrainingSet } from '../classification/TrainingSet.js';
import type { GroupsRequest } from '../groups/requestGroups.js';
import { chooseInFold, createSelector, loadIndex } from './chooseGenes.js';
import { combineAspects, PANEL } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

export interface RepeatedChoice {
  selection: GeneSelectionPlan;
  subset: number;
  /** For each split, the columns of the selection's matrix that may choose. */
  columns: number[][];
}

/** Null if there is nothing to repeat. A test sample takes its subject away with it, as either run knows subjects. */
export function planRepeatedChoice(
  { choosing, matrix, subjects }: GroupsRequest,
  { method, splits }: Evaluation,
): RepeatedChoice | null {
  if (!choosing?.repeatable || method === 'HOLDOUT') return null;
  const { plan, position: subset } = choosing.repeatable;
  const selection = plan as GeneSelectionPlan;
  const { samples } = selection.matrix;
  const { subjectOf } = selection.groups;
  const columns = splits.map(({ test }) => {
    const tested = new Set(pick(subjects, pick(matrix.plan.samples, test)));
    const barred = new Set(subjectOf.filter((_, column) => tested.has(subjects[samples[column]])));
    return reportedColumns(samples.length, selection.training.evaluation).filter(
      (column) => !barred.has(subjectOf[column]),
    );
  });
  return { selection, subset, columns };
}

/** What gives each split its matrix. */
export async function repeatChoice(
  { matrix }: ForestsPlan,
  { selection, subset, columns }: RepeatedChoice,
  context: RunContext,
): Promise<(split: number) => Promise<MatrixSource>> {
  const unchosen = { ...matrix, geneFilters: matrix.geneFilters.filter(({ exactLabels }) => !exactLabels) };
  const [source, choosingSource, index] = await Promise.all([
    MatrixSource.load(context, unchosen),
    MatrixSource.load(context, selection.matrix),
    loadIndex(selection, context),
  ]);
  const select = createSelector(selection, index);
  const choosePanel = chooseInFold(selection, { index, orders: [] });
  async function chosenOn(training: number[]): Promise<{ labels: string[] }[]> {
    if (subset !== PANEL) {
      const { rows, byAspect } = await select(choosingSource, training);
      return pick(rows, combineAspects(rows.length, byAspect).subsets[subset]);
    }
    const ingredients = { threads: context.threads, source: choosingSource, groups: selection.groups };
    const { set } = await TrainingSet.build(ingredients, training, () => undefined);
    return pick(set.rows, (await choosePanel(set, choosingSource)).subsets[PANEL]);
  }
  return async (split) => {
    const chosen = await chosenOn(columns[split]);
    return source.keeping({ names: sortedSet(chosen.flatMap(({ labels }) => labels)), exactLabels: true });
  };
}
