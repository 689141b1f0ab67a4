import type { DenseMatrix } from '../DenseMatrix.js';

/** How many points are added to a scatter matrix at once. */
export const SCATTER_BATCH = 4;

/** One Gaussian, with covariance axesᵀ · diag(variances) · axes. Square matrices are dimensions × dimensions. */
export class Component {
  /** The sum of the component's responsibilities. */
  count = 0;
  /** Its size relative to the others, carried between steps by the models that share a shape. */
  scale = 1;
  readonly mean: Float64Array;
  /** Weighted sums of squares about the mean, along each axis. */
  readonly spreads: Float64Array;
  readonly variances: Float64Array;
  /** Weighted sums of squares and products about the mean. */
  readonly scatter: Float64Array;
  /** One unit axis a row. Models with one orientation keep it in the first component. */
  readonly axes: Float64Array;

  constructor(dimensions: number, squareSize: number) {
    this.mean = new Float64Array(dimensions);
    this.spreads = new Float64Array(dimensions);
    this.variances = new Float64Array(dimensions);
    this.scatter = new Float64Array(squareSize);
    this.axes = new Float64Array(squareSize);
  }
}

/** The working memory of EM, allocated once for a set of points and reused by every model and start. */
export class Mixture {
  /** The components in use. */
  components: Component[] = [];
  /** Completed EM steps since the last start. */
  iterations = 0;
  /** Points × components in use. */
  readonly responsibilities: Float64Array;
  /** The points in a component's axes. */
  readonly rotatedPoints: Float64Array;
  readonly scratchVector: Float64Array;
  readonly scratchPrecisions: Float64Array;
  readonly scratchSquare: Float64Array;
  /** Dimensions × SCATTER_BATCH. */
  readonly scratchBatch: Float64Array;
  private readonly allComponents: Component[];

  /** Only ellipsoidal models need square matrices, which thousands of dimensions could not afford. */
  constructor(
    readonly points: DenseMatrix,
    { maxComponents, ellipsoidal }: { maxComponents: number; ellipsoidal: boolean },
  ) {
    const { rows, columns: dimensions } = points;
    const squareSize = ellipsoidal ? dimensions * dimensions : 0;
    this.allComponents = Array.from({ length: maxComponents }, () => new Component(dimensions, squareSize));
    this.responsibilities = new Float64Array(rows * maxComponents);
    this.rotatedPoints = new Float64Array(ellipsoidal ? rows * dimensions : 0);
    this.scratchVector = new Float64Array(dimensions);
    this.scratchPrecisions = new Float64Array(dimensions);
    this.scratchBatch = new Float64Array(dimensions * SCATTER_BATCH);
    this.scratchSquare = new Float64Array(squareSize);
  }

  /** Gives each point wholly to its component in `start`, and forgets the previous fit. */
  startFrom(start: ArrayLike<number>, components: number): void {
    if (components !== this.components.length) this.components = this.allComponents.slice(0, components);
    for (const component of this.components) component.scale = 1;
    this.iterations = 0;
    this.responsibilities.fill(0);
    for (let point = 0; point < start.length; point++) this.responsibilities[point * components + start[point]] = 1;
  }
}
