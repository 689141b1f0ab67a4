import type { DenseMatrix } from '../DenseMatrix.js';
import { centerColumns } from './centerColumns.js';
import { centerRows } from './centerRows.js';

/** The gene × level interaction of a two-way ANOVA: level mean − gene mean − level's mean over genes + grand mean. */
export function interactionTable(means: DenseMatrix): DenseMatrix {
  return centerColumns(centerRows(means));
}
