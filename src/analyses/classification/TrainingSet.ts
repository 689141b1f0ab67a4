import { chunks, indexes, pick, sum } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import type { Threads } from '../../base/Threads.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import { compareRows, type RowDescription } from '../../catalog/matrix/MatrixRow.js';
import type { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { Design } from '../../methods/classification/partitionSubjects.js';
import { tuneForest, type Tuning } from '../../methods/classification/tuneForest.js';
import { type DenseMatrix, rowOf } from '../../methods/DenseMatrix.js';
import { allocateBins, type BinnedGenes, firstGenes } from '../../methods/forest/BinnedGenes.js';
import { createBinner } from '../../methods/forest/createBinner.js';
import type { Forest, ForestRecipe, TrainingData } from '../../methods/forest/Forest.js';
import { chooseGenePairs, comparePair, type GenePair } from '../../methods/pairs/chooseGenePairs.js';
import { choosePanel, type PanelChoice, type PanelOptions } from '../../methods/panel/choosePanel.js';
import { sharedBuffer } from '../../methods/sharedMemory.js';
import type { Groups } from '../groups/Groups.js';
import { BIN_ROWS, ELIMINATE, GROW_AND_PREDICT, GROW_PART } from './forestKernels.js';
import type { TrainingPlan } from './ForestsPlan.js';

/** Trees that grow in one call share their passes over the bins, so a forest is divided no more than it must be. */
const TREES_PER_PART = 25;
const BATCHES_PER_THREAD = 5;

/** A training set as plain data, for another process. */
export type BinnedRows = Pick<TrainingSet, 'training' | 'rows' | 'slots' | 'bins'>;

interface Ingredients {
  threads: Threads;
  source: MatrixSource;
  groups: Groups;
  /** Those of a set that is no longer used. Fresh memory takes longer to get than to fill. */
  spareBins?: BinnedGenes;
}

/** A matrix as one set of training samples filters, scales and bins it. Its values are never held, only their bins. */
export class TrainingSet {
  private constructor(
    private readonly threads: Threads,
    private readonly groups: Groups,
    readonly training: number[],
    /** In an order that does not depend on the file's. */
    readonly rows: RowDescription[],
    /** Where each row is in `bins`, and so what the trees call it. */
    readonly slots: number[],
    readonly bins: BinnedGenes,
    /** If there are any, `bins` and the trees know these pairs of rows, by index, and no row has a slot. */
    readonly pairs: GenePair[] = [],
  ) {}

  static restore(threads: Threads, groups: Groups, { training, rows, slots, bins }: BinnedRows): TrainingSet {
    return new TrainingSet(threads, groups, training, rows, slots, bins);
  }

  static async build(
    { threads, source, groups, spareBins }: Ingredients,
    training: number[],
    progress: Progress,
  ): Promise<{ set: TrainingSet; ledger: Ledger }> {
    // Slots that stay empty are never touched, and so take no memory.
    const mostRows = source.mostRows();
    const bins =
      spareBins && spareBins.medians.length >= mostRows ? spareBins : allocateBins(mostRows, groups.groupOf.length);
    const takenSlots = new Int32Array(sharedBuffer(Int32Array.BYTES_PER_ELEMENT));
    const { parts, ledger } = await source.scan(BIN_ROWS, { bins, takenSlots }, { training, progress });
    const rows: RowDescription[] = [];
    const slots: number[] = [];
    for await (const part of parts) {
      rows.push(...part.rows);
      slots.push(...part.output);
    }
    const order = indexes(rows.length).sort((first, second) => compareRows(rows[first], rows[second]));
    return { set: new TrainingSet(threads, groups, training, pick(rows, order), pick(slots, order), bins), ledger };
  }

  /** The same on gene pairs, from a source of ranks. It has no rows if no pair tells the classes apart. */
  static async buildOnPairs(
    { threads, source, groups }: Ingredients,
    training: number[],
    progress: Progress,
  ): Promise<{ set: TrainingSet; ledger: Ledger }> {
    const { matrix, rows, ledger } = await source.build({ training, progress });
    const pairs = chooseGenePairs(matrix, {
      samples: training,
      classOf: groups.groupOf,
      classCount: groups.levels.length,
    });
    const bins = allocateBins(pairs.length, matrix.columns);
    const binPair = createBinner(bins, training);
    pairs.forEach(([first, second], slot) => binPair(slot, comparePair(rowOf(matrix, first), rowOf(matrix, second))));
    // A row's values would keep the whole matrix alive.
    const described = rows.map(({ labels, position, gene, mean, variance }) => ({
      labels,
      position,
      gene,
      mean,
      variance,
    }));
    return {
      set: new TrainingSet(threads, groups, training, pairs.length > 0 ? described : [], [], bins, pairs),
      ledger,
    };
  }

  toData(): BinnedRows {
    const { training, rows, slots } = this;
    return { training, rows, slots, bins: firstGenes(this.bins, rows.length) };
  }

  data(rows: readonly number[]): TrainingData & Design {
    const { groupOf: classOf, subjectOf, levels } = this.groups;
    return { genes: this.slotsOf(rows), samples: this.training, classOf, subjectOf, classCount: levels.length };
  }

  private slotsOf(rows: readonly number[]): number[] {
    if (this.pairs.length === 0) return pick(this.slots, rows);
    const offered = new Set(rows);
    return indexes(this.pairs.length).filter((slot) => this.pairs[slot].every((row) => offered.has(row)));
  }

  async grow(recipes: readonly ForestRecipe[], progress: Progress): Promise<Forest[]> {
    const total = sum(recipes.map(({ settings }) => settings.trees));
    const size = Math.min(TREES_PER_PART, Math.ceil(total / this.threads.count));
    const parts = recipes.flatMap((recipe, forest) => {
      const { trees } = recipe.settings;
      const count = Math.ceil(trees / size);
      const bound = (part: number): number => Math.round((part * trees) / count);
      return indexes(count).map((part) => ({
        ...recipe,
        bins: this.bins,
        forest,
        from: bound(part),
        to: bound(part + 1),
      }));
    });
    let done = 0;
    const grown = await this.threads.map(GROW_PART, parts, ({ from, to }) => progress((done += to - from) / total));
    return recipes.map(({ data }, forest) => ({
      classCount: data.classCount,
      trees: grown.filter((_, part) => parts[part].forest === forest).flat(),
    }));
  }

  /** What each forest says of the test samples, for many forests that need not be kept. */
  async growAndPredict(recipes: readonly ForestRecipe[], test: number[], progress: Progress): Promise<DenseMatrix[]> {
    const batches = chunks(recipes, Math.ceil(recipes.length / (BATCHES_PER_THREAD * this.threads.count)));
    const inputs = batches.map((batch) => ({ bins: this.bins, recipes: batch, test }));
    let done = 0;
    return (await this.threads.map(GROW_AND_PREDICT, inputs, () => progress(++done / inputs.length))).flat();
  }

  choosePanel(rows: readonly number[], options: Omit<PanelOptions, 'eliminate'>): Promise<PanelChoice> {
    return choosePanel(this.bins, this.data(rows), {
      ...options,
      eliminate: (inputs) => this.threads.map(ELIMINATE, inputs),
    });
  }

  tune(
    rows: readonly number[],
    { tuningTrials: trials, seed, forest: first }: TrainingPlan,
    progress: Progress,
  ): Promise<Tuning> {
    const grow = (recipes: ForestRecipe[], trial: number): Promise<Forest[]> =>
      this.grow(recipes, startPart(progress, trial / trials, (trial + 1) / trials));
    return tuneForest(this.bins, this.data(rows), { trials, seed, first, grow });
  }
}
