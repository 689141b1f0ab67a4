import { type DenseMatrix, rowOf } from '../DenseMatrix.js';

/** Each sample's predicted class, from probabilities as samples × classes. The first class wins a tie. */
export function mostProbableClasses(probabilities: DenseMatrix): number[] {
  return Array.from({ length: probabilities.rows }, (_, sample) => {
    const row = rowOf(probabilities, sample);
    return row.indexOf(Math.max(...row));
  });
}
