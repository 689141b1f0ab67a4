import { createMatrix, type DenseMatrix, rowOf } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import { squaredDistance } from './squaredDistance.js';

export interface PartitionOptions {
  clusters: number;
  random: Random;
}

/** Each point's cluster, from 0, after k-means++ seeding (Arthur and Vassilvitskii 2007) and one of Lloyd's passes. */
export function kMeans(points: DenseMatrix, { clusters, random }: PartitionOptions): Int32Array {
  const centres = seedCentres(points, clusters, random);
  const labels = new Int32Array(points.rows);
  assignToNearest(points, centres, labels);
  // EM does the refining; more passes would only make the starts alike.
  moveToCentroids(points, labels, centres);
  assignToNearest(points, centres, labels);
  return labels;
}

/** Draws each centre from the points, in proportion to their squared distance from the centres so far. */
function seedCentres(points: DenseMatrix, clusters: number, random: Random): DenseMatrix {
  const centres = createMatrix(clusters, points.columns);
  const distances = new Float64Array(points.rows).fill(Infinity);
  let chosen = random.integer(points.rows);
  for (let centre = 0; centre < clusters; centre++) {
    centres.values.set(rowOf(points, chosen), centre * points.columns);
    let total = 0;
    for (let point = 0; point < points.rows; point++) {
      distances[point] = Math.min(distances[point], squaredDistance(points, point, centres, centre));
      total += distances[point];
    }
    let remaining = random.uniform() * total;
    for (chosen = 0; chosen < points.rows - 1 && remaining >= distances[chosen]; chosen++) {
      remaining -= distances[chosen];
    }
  }
  return centres;
}

/** Labels each point with its nearest centre. */
export function assignToNearest(points: DenseMatrix, centres: DenseMatrix, labels: Int32Array): void {
  for (let point = 0; point < points.rows; point++) {
    let nearest = 0;
    let least = Infinity;
    for (let centre = 0; centre < centres.rows; centre++) {
      const distance = squaredDistance(points, point, centres, centre);
      if (distance < least) {
        nearest = centre;
        least = distance;
      }
    }
    labels[point] = nearest;
  }
}

/** Moves each centre to the mean of its points; one without points stays. */
export function moveToCentroids(
  { rows, columns, values }: DenseMatrix,
  labels: Int32Array,
  centres: DenseMatrix,
): void {
  for (let centre = 0; centre < centres.rows; centre++) {
    let count = 0;
    for (let point = 0; point < rows; point++) {
      if (labels[point] !== centre) continue;
      const share = 1 / ++count;
      for (let column = 0; column < columns; column++) {
        const cell = centre * columns + column;
        centres.values[cell] += share * (values[point * columns + column] - centres.values[cell]);
      }
    }
  }
}
