import { indexes, pick, sum } from '../../base/collections.js';
import type { Progress } from '../../base/Progress.js';
import type { Threads } from '../../base/Threads.js';
import { type DenseMatrix, toShared } from '../../methods/DenseMatrix.js';
import { fitCoordinates } from '../../methods/preclustering/fitCoordinates.js';
import type { ClassSplit } from '../../methods/preclustering/splitClass.js';
import { type ClassBatch, type ClassToSplit, SPLIT_CLASSES } from './splitClasses.js';

const GENES_PER_BATCH = 400;

export type Splitter = (classes: ClassToSplit[], progress: Progress) => Promise<ClassSplit[]>;

const geneCount = (classes: ClassToSplit[]): number => sum(classes.map(({ genes }) => genes.length));

/** Splits classes of these profiles on all threads, the largest first, so that none is left working alone at the end. */
export function createSplitter(threads: Threads, profiles: DenseMatrix, limits: ClassBatch['limits']): Splitter {
  const shared = { profiles: toShared(profiles), coordinates: toShared(fitCoordinates(profiles)), limits };
  return async (classes, progress) => {
    const order = indexes(classes.length).sort(
      (first, second) => classes[second].genes.length - classes[first].genes.length,
    );
    const batches: ClassBatch[] = [];
    for (const geneClass of pick(classes, order)) {
      const last = batches.at(-1);
      if (last && geneCount(last.classes) < GENES_PER_BATCH) last.classes.push(geneClass);
      else batches.push({ ...shared, classes: [geneClass] });
    }
    const total = geneCount(classes);
    let done = 0;
    const outputs = await threads.map(SPLIT_CLASSES, batches, (batch) =>
      progress((done += geneCount(batch.classes)) / total),
    );
    const splits: ClassSplit[] = [];
    outputs.flat().forEach((split, rank) => (splits[order[rank]] = split));
    return splits;
  };
}
