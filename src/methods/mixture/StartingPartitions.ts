import { createMatrix, type DenseMatrix, selectRows } from '../DenseMatrix.js';
import { Random } from '../Random.js';
import { assignToNearest, kMeans, moveToCentroids } from './kMeans.js';
import { cutHierarchy, type Merge, wardHierarchy } from './wardHierarchy.js';

/** Ward's time grows with the square of the points, so a larger set is represented by a sample of this size. */
const MAX_WARD_POINTS = 1000;
const K_MEANS_STARTS = 3;

/** The partitions from which EM starts: a cut of Ward's hierarchy and some seeded k-means++ runs. */
export class StartingPartitions {
  private readonly random: Random;
  private readonly wardPoints: DenseMatrix;
  private readonly merges: Merge[];

  constructor(
    private readonly points: DenseMatrix,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.wardPoints = points.rows > MAX_WARD_POINTS ? sampleRows(points, this.random) : points;
    this.merges = wardHierarchy(this.wardPoints);
  }

  /** Distinct partitions into `clusters` groups, as each point's group from 0. */
  into(clusters: number): Int32Array[] {
    if (clusters === 1) return [new Int32Array(this.points.rows)];
    const partitions = [this.wardPartition(clusters)];
    for (let start = 0; start < K_MEANS_STARTS; start++) {
      const labels = kMeans(this.points, { clusters, random: this.random });
      if (!partitions.some((other) => isSamePartition(labels, other))) partitions.push(labels);
    }
    return partitions;
  }

  private wardPartition(clusters: number): Int32Array {
    const cut = cutHierarchy(this.merges, clusters);
    if (this.wardPoints === this.points) return cut;
    const centres = createMatrix(clusters, this.points.columns);
    const labels = new Int32Array(this.points.rows);
    moveToCentroids(this.wardPoints, cut, centres);
    assignToNearest(this.points, centres, labels);
    return labels;
  }
}

function sampleRows(points: DenseMatrix, random: Random): DenseMatrix {
  const rows = Array.from({ length: points.rows }, (_, row) => row);
  return selectRows(points, random.shuffle(rows, MAX_WARD_POINTS).slice(0, MAX_WARD_POINTS));
}

/** Whether each point's group begins at the same point in both, however the groups are numbered. */
function isSamePartition(first: Int32Array, second: Int32Array): boolean {
  return first.every((label, point) => first.indexOf(label) === second.indexOf(second[point]));
}
