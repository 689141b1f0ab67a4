import { indexOfEach, pick, sum } from '../../base/collections.js';
import type { PanelSize } from '../../generated/graphql.js';
import type { PanelChoice } from '../../methods/panel/choosePanel.js';
import { describePanelGenes, type PanelGeneTraits } from '../../methods/panel/describePanelGenes.js';
import { insertRows } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import type { Evaluated } from '../classification/saveForests.js';
import type { TermRows } from '../classification/saveImportance.js';
import type { TrainingSet } from '../classification/TrainingSet.js';
import { PANEL } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';
import type { PanelTrial } from './panels.js';

const TERMS_PER_GENE = 3;
/** A term of more genes says little about any one of them. */
const BROAD_TERM = 300;

export interface ReportedPanel extends PanelChoice {
  /** For the first `size` of `order`. A substitute's `gene` is a row of the training set. */
  traits: PanelGeneTraits[];
}

export function reportPanel(set: TrainingSet, panel: PanelChoice, union: number[]): ReportedPanel {
  const rowOfSlot = indexOfEach(set.slots);
  const traits = describePanelGenes(set.bins, set.data(union), pick(set.slots, panel.order.slice(0, panel.size)));
  for (const substitute of traits.flatMap(({ substitutes }) => substitutes))
    substitute.gene = rowOfSlot.get(substitute.gene)!;
  return { ...panel, traits };
}

/** Stores the panel beside its classification, which must be there. `terms` has the most enriched first. */
export async function savePanel(
  db: Database,
  runId: number,
  { groups, training }: GeneSelectionPlan,
  { panel, trials, rows, terms, subsets }: Evaluated & { panel: ReportedPanel; trials: PanelTrial[] },
): Promise<void> {
  const { order, size, traits } = panel;
  const idOf = (row: number): number => rows[row].gene!.id;
  // The folds of a cross-validation repeat the whole selection. A holdout has only those within its training samples.
  const foldOrders =
    training.evaluation.method === 'HOLDOUT'
      ? panel.foldOrders.map((ofFold) => ofFold.map(idOf))
      : trials.map((trial) => trial.order);
  const curve: PanelSize[] = panel.curve.map((point, step) => ({
    geneCount: point.size,
    trainingAccuracy: point.accuracy,
    accuracy: sum(trials.map(({ hits }) => hits[step])) / sum(trials.map(({ tested }) => tested)),
  }));
  await db.genePanel.create({
    data: {
      runId,
      position: PANEL,
      geneCount: size,
      curve: toJson(curve),
      targetAccuracy: panel.target,
      inverted: subsets[PANEL].map((row) => traits[order.indexOf(row)].inverted),
    },
  });
  const breadth = ({ genes }: TermRows): number => Math.max(BROAD_TERM, genes.length);
  const tellingFirst = terms.toSorted((first, second) => breadth(first) - breadth(second));
  await insertRows(
    db,
    'PanelGene',
    traits.map(({ highestIn, lowestIn, substitutes }, place) => ({
      runId,
      panel: PANEL,
      position: order[place],
      rank: place + 1,
      foldShare:
        foldOrders.filter((ofFold) => ofFold.slice(0, size).includes(idOf(order[place]))).length / foldOrders.length,
      highestIn: groups.levels[highestIn],
      lowestIn: groups.levels[lowestIn],
      termIds: tellingFirst
        .filter(({ genes }) => genes.includes(order[place]))
        .slice(0, TERMS_PER_GENE)
        .map(({ id }) => id),
      substitutes: substitutes.map(({ gene }) => gene),
      correlations: substitutes.map(({ correlation }) => correlation),
    })),
  );
}
