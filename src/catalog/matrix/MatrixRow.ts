import { compareText } from '../../base/collections.js';
import type { GeneReference } from '../genes/resolveGenes.js';

/** A row of an analysed matrix, apart from its values. */
export interface RowDescription {
  /** Of the dataset's rows that its values came from. */
  labels: string[];
  /** In the dataset, of the row with the first label. */
  position: number;
  gene: GeneReference | null;
  /** Over the training columns. */
  mean: number;
  variance: number;
}

export interface MatrixRow extends RowDescription {
  values: Float64Array;
}

/** An order that does not depend on the file's. Random draws and rounding both go by the order of rows. */
export function compareRows(first: RowDescription, second: RowDescription): number {
  return compareText(first.labels[0], second.labels[0]) || first.mean - second.mean || first.variance - second.variance;
}
