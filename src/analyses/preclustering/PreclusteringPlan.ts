import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { PreclusteringInput } from '../../generated/graphql.js';

export interface PreclusteringPlan {
  matrix: MatrixPlan & { annotationSetId: number };
  /** The one whose levels are E's columns, then those crossed with it. */
  attributes: string[];
  /** The names of E's columns. */
  columns: string[];
  /** For each level, its cells' matrix columns; null if E's columns are the samples. */
  levels: number[][][] | null;
  /** False if the columns are levels that have no order. */
  isSeries: boolean;
  interaction: boolean;
  settings: Omit<PreclusteringInput, 'matrix' | 'annotations' | 'columns' | 'crossedWith'>;
}
