import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import { chunks, indexes, indexOfEach, pick, sum } from '../../collections.js';
import type { GeneImportance, TermImportance } from '../../generated/prisma/client.js';
import type { Landmark } from '../../methods/classification/distanceFromTraining.js';
import { impurityImportance } from '../../methods/explanation/impurityImportance.js';
import { cutsOfGenes, type GeneCuts } from '../../methods/forest/cutsOfGenes.js';
import { type Forest, LEAF } from '../../methods/forest/Forest.js';
import type { ForestSettings } from '../../methods/forest/ForestSettings.js';
import type { Threads } from '../../Threads.js';
import { SUM_SHAP_VALUES } from './forestKernels.js';
import type { TrainingSet } from './TrainingSet.js';

/** Mean SHAP values settle long before thousands of samples, which would take longer than the forest did. */
const MOST_SAMPLES_FOR_IMPORTANCE = 300;
const SAMPLES_PER_BATCH = 25;
const MOST_LANDMARKS = 500;

type Importance = Pick<GeneImportance, 'impurity' | 'shap' | 'shapByClass'>;

/** What carries a forest to samples that were not binned with it. */
export interface TrainingScale {
  /** For each row that it splits on. */
  genes: (GeneCuts & Landmark)[];
  /** Rows from all over the matrix, to tell by whether new samples are on its scale. */
  landmarks: (Landmark & { row: number })[];
}

export interface ExplainedForest {
  /** The rows that it splits on, ascending. Everything else here refers to them by index. */
  rows: number[];
  forest: Forest;
  /** For each explained sample. */
  bins: Uint8Array[];
  scale: TrainingScale;
  genes: Importance[];
  terms: Omit<TermImportance, 'runId' | 'classification'>[];
}

function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(items.length, most);
  return indexes(count).map((index) => items[Math.floor((index * items.length) / count)]);
}

/** Renumbers a forest's genes from 0, so that it no longer depends on where the file had them. */
function detach(
  forest: Forest,
  set: TrainingSet,
  columns: readonly number[],
): Pick<ExplainedForest, 'rows' | 'forest' | 'bins' | 'scale'> {
  const used = new Set(forest.trees.flatMap((tree) => [...tree.gene]));
  const rows = indexes(set.rows.length).filter((row) => used.has(set.slots[row]));
  const slots = pick(set.slots, rows);
  const indexOfSlot = indexOfEach(slots);
  const trees = forest.trees.map((tree) => ({ ...tree, gene: tree.gene.map((slot) => indexOfSlot.get(slot) ?? LEAF) }));
  const bins = columns.map(() => new Uint8Array(rows.length));
  slots.forEach((slot, gene) =>
    columns.forEach((column, sample) => (bins[sample][gene] = set.bins.bins[slot * set.bins.sampleCount + column])),
  );
  const distributionOf = (row: number): Landmark => ({
    mean: set.rows[row].mean,
    deviation: Math.sqrt(set.rows[row].variance),
  });
  const genes = cutsOfGenes(forest, set.bins, slots).map((cuts, gene) => ({ ...cuts, ...distributionOf(rows[gene]) }));
  const landmarks = evenlySpaced(indexes(set.rows.length), MOST_LANDMARKS).map((row) => ({
    row,
    ...distributionOf(row),
  }));
  return { rows, forest: { ...forest, trees }, bins, scale: { genes, landmarks } };
}

function sumOntoTerms(
  terms: readonly Pick<TermGenes, 'id' | 'genes'>[],
  rows: number[],
  importances: Importance[],
): ExplainedForest['terms'] {
  const indexOfRow = indexOfEach(rows);
  return terms.flatMap((term) => {
    const genes: number[] = [];
    const shapByClass = importances[0]?.shapByClass.map(() => 0);
    let impurity = 0;
    for (const row of term.genes) {
      const gene = indexOfRow.get(row);
      if (gene === undefined) continue;
      genes.push(gene);
      impurity += importances[gene].impurity;
      importances[gene].shapByClass.forEach((value, label) => (shapByClass[label] += value));
    }
    if (genes.length === 0) return [];
    return { termId: term.id, annotatedCount: term.genes.length, genes, impurity, shap: sum(shapByClass), shapByClass };
  });
}

/** How much a forest relies on each gene and term, over the samples in these columns. */
export async function explainForest(
  threads: Threads,
  grown: Forest,
  {
    set,
    settings,
    columns,
    terms,
  }: {
    set: TrainingSet;
    settings: ForestSettings;
    columns: number[];
    terms: readonly Pick<TermGenes, 'id' | 'genes'>[];
  },
): Promise<ExplainedForest> {
  const { rows, forest, bins, scale } = detach(grown, set, columns);
  const spread = evenlySpaced(bins, MOST_SAMPLES_FOR_IMPORTANCE);
  const batches = chunks(spread, SAMPLES_PER_BATCH).map((samples) => ({ forest, samples }));
  const sums = await threads.map(SUM_SHAP_VALUES, batches);
  const impurities = impurityImportance(forest, settings.criterion);
  const genes = rows.map((_, gene) => {
    const shapByClass = indexes(forest.classCount).map(
      (label) => sum(sums.map((own) => own[gene * forest.classCount + label])) / spread.length,
    );
    return { impurity: impurities.get(gene) ?? 0, shap: sum(shapByClass), shapByClass };
  });
  return { rows, forest, bins, scale, genes, terms: sumOntoTerms(terms, rows, genes) };
}
