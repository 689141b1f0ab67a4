import { indexes, indexOfEach, pick } from '../../base/collections.js';
import { clearestFirst } from '../../methods/explanation/clearestFirst.js';
import {
  type ForestImportance,
  isSettled,
  type PooledImportance,
  poolImportance,
} from '../../methods/explanation/poolImportance.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import { shareAmongGenes } from '../../methods/pairs/shareAmongGenes.js';
import { deriveSeed } from '../../methods/Random.js';
import type { RunContext } from '../../runs/Analysis.js';
import { GROW_AND_WEIGH } from './forestKernels.js';
import { importanceBudget } from './forestsCost.js';
import type { TrainingSet } from './TrainingSet.js';

/** Explaining hundreds of samples takes longer than growing the forest did, so the forests share them out. */
const SAMPLES_PER_FOREST = 50;
/** A small study's forests are cheap, and few of them may agree by chance. */
const FIRST_FORESTS = { small: 32, large: 8 };
const SMALL_STUDY = 100;

export interface Importance {
  trees: number;
  /** Each `gene` is a row of the training set. */
  genes: PooledImportance[];
}

interface Measuring {
  set: TrainingSet;
  /** Rows of the set. */
  genes: number[];
  settings: ForestSettings;
  seed: number;
  /** The samples over which SHAP values are averaged. */
  columns: number[];
}

/** Credits what a forest made of a set's slots to its rows. */
function createCreditor({ slots, pairs }: TrainingSet): (ofSlots: ForestImportance) => ForestImportance {
  const rowOfSlot = indexOfEach(slots);
  return (ofSlots) => {
    if (pairs.length === 0) return { ...ofSlots, genes: ofSlots.genes.map((slot) => rowOfSlot.get(slot)!) };
    const [impurity, shap] = [ofSlots.impurity, ofSlots.shap].map((credits) =>
      shareAmongGenes(pick(pairs, ofSlots.genes), credits),
    );
    return {
      genes: [...shap.keys()],
      impurity: [...impurity.values()].flat(),
      shap: Float64Array.from([...shap.values()].flat()),
    };
  };
}

/**
 * How much forests like the scored one rely on each gene. One forest says little of that: it uses a few of the many
 * genes that would do as well, and in a small study hundreds tie at every node. So ties go to the clearest gene, and
 * forests are added until the leading genes settle.
 */
export async function measureImportance(
  { set, genes, settings: scored, seed, columns }: Measuring,
  { threads, progress }: Pick<RunContext, 'threads' | 'progress'>,
): Promise<Importance> {
  const { settings, limit } = importanceBudget({ rows: genes.length, columns: set.training.length }, scored);
  const first = set.training.length < SMALL_STUDY ? FIRST_FORESTS.small : FIRST_FORESTS.large;
  const unordered = set.data(genes);
  const data = { ...unordered, genes: clearestFirst(set.bins, unordered), tiesInOrder: true };
  const common = { bins: set.bins, data, settings };
  const shares = Math.ceil(columns.length / SAMPLES_PER_FOREST);
  const creditRows = createCreditor(set);

  const forests: ForestImportance[] = [];
  do {
    const count = Math.min(limit - forests.length, forests.length || first);
    const recipes = indexes(count).map((index) => ({
      ...common,
      seed: deriveSeed(seed, 'importance', forests.length + index),
      columns: columns.filter((_, place) => place % shares === Math.floor((forests.length + index) / 2) % shares),
    }));
    forests.push(...(await threads.map(GROW_AND_WEIGH, recipes)).map(creditRows));
    progress(forests.length / limit);
  } while (forests.length < limit && !isSettled(forests, data.classCount));
  return { trees: settings.trees * forests.length, genes: poolImportance(forests, data.classCount) };
}
