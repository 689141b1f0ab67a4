import { createMatrix, type DenseMatrix, selectRows } from '../DenseMatrix.js';
import { Random } from '../Random.js';
import { assignToNearest, kMeans, moveToCentroids, type PartitionOptions } from './kMeans.js';
import { squaredDistance } from './squaredDistance.js';
import { cutHierarchy, type Merge, wardHierarchy } from './wardHierarchy.js';

/** Ward's time grows with the square of the points, so a larger set is represented by a sample of this size. */
const MAX_WARD_POINTS = 1000;

/** Small sets have the most local optima and are the cheapest to fit, so the number of seeded starts falls with size. */
const STARTS_TIMES_SIZE = 1700;
const MIN_STARTS = 3;
const MAX_STARTS = 24;
const SEEDED_STARTS = [kMeans, withNeighbourhood, dealtAtRandom, withNeighbourhood];

/** The partitions from which EM starts: a cut of Ward's hierarchy, then seeded ones of three kinds. */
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

  /** Distinct partitions into two or more groups, as each point's group from 0. */
  into(clusters: number): Int32Array[] {
    const { points, random } = this;
    const affordable = Math.round(STARTS_TIMES_SIZE / (points.rows * clusters * Math.sqrt(points.columns)));
    const starts = Math.max(MIN_STARTS, Math.min(MAX_STARTS, affordable));
    const partitions = [this.wardPartition(clusters)];
    for (let start = 0; start < starts; start++) {
      const labels = SEEDED_STARTS[start % SEEDED_STARTS.length](points, { clusters, random });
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

/** One group is a random point's nearest neighbours, mostly few: k-means never finds a tight group inside a loose one. */
function withNeighbourhood(points: DenseMatrix, { clusters, random }: PartitionOptions): Int32Array {
  const labels = kMeans(points, { clusters: clusters - 1, random });
  const centre = random.integer(points.rows);
  const neighbours = 1 + Math.floor((random.uniform() ** 2 * points.rows) / clusters);
  const distances = new Float64Array(points.rows).map((_, point) => squaredDistance(points, point, points, centre));
  const radius = distances.toSorted()[neighbours];
  return labels.map((label, point) => (distances[point] <= radius ? clusters - 1 : label));
}

/** Groups that overlap, from which EM finds components that differ in shape or size more than in place. */
function dealtAtRandom(points: DenseMatrix, { clusters, random }: PartitionOptions): Int32Array {
  return random.shuffle(new Int32Array(points.rows).map((_, point) => point % clusters));
}

function sampleRows(points: DenseMatrix, random: Random): DenseMatrix {
  const rows = Array.from({ length: points.rows }, (_, row) => row);
  return selectRows(points, random.shuffle(rows, MAX_WARD_POINTS).slice(0, MAX_WARD_POINTS));
}

/** Whether each point's group begins at the same point in both, however the groups are numbered. */
function isSamePartition(first: Int32Array, second: Int32Array): boolean {
  return first.every((label, point) => first.indexOf(label) === second.indexOf(second[point]));
}
