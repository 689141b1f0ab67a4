import { type DenseMatrix, selectRows } from '../../methods/DenseMatrix.js';
import { type ClassSplit, splitClass } from '../../methods/preclustering/splitClass.js';

export interface ClassToSplit {
  genes: Int32Array;
  seed: number;
}

export interface ClassBatch {
  profiles: DenseMatrix;
  coordinates: DenseMatrix;
  limits: { minGenes: number; maxClusters: number };
  classes: ClassToSplit[];
}

export function splitClasses({ profiles, coordinates, limits, classes }: ClassBatch): ClassSplit[] {
  return classes.map(({ genes, seed }) =>
    splitClass(selectRows(profiles, genes), selectRows(coordinates, genes), { ...limits, seed }),
  );
}

export const SPLIT_CLASSES = { module: import.meta.url, compute: splitClasses };
