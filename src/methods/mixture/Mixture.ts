import { instantiate } from '../../generated/assembly/mixture.js';
import type { DenseMatrix } from '../DenseMatrix.js';

type Address = 'points' | 'responsibilities' | 'counts' | 'scales' | 'spreads' | 'variances';
type AxisKernel = 'fitOwnAxes' | 'fitPooledAxes' | 'turnCommonAxes';

/** The exports of assembly/mixture, where they are described. */
interface Kernels
  extends Record<Address, { readonly value: number }>, Record<AxisKernel, (components: number) => void> {
  readonly memory: { readonly buffer: ArrayBuffer };
  reserve(points: number, dimensions: number, components: number, squareSize: number): void;
  measureComponents(components: number, ellipsoidal: boolean): void;
  updateResponsibilities(components: number, orientations: number): number;
}

/** One Gaussian, with covariance axesᵀ · diag(variances) · axes. The kernels alone know its axes. */
export interface Component {
  /** The sum of the component's responsibilities. */
  count: number;
  /** Its size relative to the others, carried between steps by the models that share a shape. */
  scale: number;
  /** Weighted sums of squares about the mean, along each axis. */
  readonly spreads: Float64Array;
  readonly variances: Float64Array;
}

const kernels = instantiate() as Kernels;

function view(name: Address, length: number, index = 0): Float64Array {
  return new Float64Array(kernels.memory.buffer, kernels[name].value + 8 * length * index, length);
}

/**
 * The working memory of EM, laid out once for a set of points and reused by every model and start. A thread has one
 * such memory, so a new mixture ends the use of the last.
 */
export class Mixture {
  /** The components in use. */
  components: Component[] = [];
  /** Completed EM steps since the last start. */
  iterations = 0;
  readonly scratchVector: Float64Array;
  /** Components × `paddedRows`. */
  private readonly responsibilities: Float64Array;
  private readonly paddedRows: number;
  private readonly counts: Float64Array;
  private readonly scales: Float64Array;
  private readonly allComponents: Component[];

  /** Only ellipsoidal models need square matrices, which thousands of dimensions could not afford. */
  constructor(
    readonly points: DenseMatrix,
    { maxComponents, ellipsoidal }: { maxComponents: number; ellipsoidal: boolean },
  ) {
    const { rows, columns: dimensions, values } = points;
    const squareSize = ellipsoidal ? dimensions * dimensions : 0;
    kernels.reserve(rows, dimensions, maxComponents, squareSize);
    this.paddedRows = rows + (rows % 2);
    const paired = view('points', this.paddedRows * dimensions);
    for (let point = 0; point < rows; point++) {
      const first = (point & ~1) * dimensions + (point & 1);
      for (let axis = 0; axis < dimensions; axis++) paired[first + 2 * axis] = values[point * dimensions + axis];
    }
    this.responsibilities = view('responsibilities', maxComponents * this.paddedRows);
    this.counts = view('counts', maxComponents);
    this.scales = view('scales', maxComponents);
    this.allComponents = Array.from({ length: maxComponents }, (_, index) => ({
      count: NaN,
      scale: NaN,
      spreads: view('spreads', dimensions, index),
      variances: view('variances', dimensions, index),
    }));
    this.scratchVector = new Float64Array(dimensions);
  }

  /** Gives each point wholly to its component in `start`, and forgets the previous fit. */
  startFrom(start: ArrayLike<number>, components: number): void {
    const { responsibilities, paddedRows } = this;
    if (components !== this.components.length) this.components = this.allComponents.slice(0, components);
    for (const component of this.components) component.scale = 1;
    this.iterations = 0;
    responsibilities.fill(0, 0, components * paddedRows);
    for (let point = 0; point < start.length; point++) responsibilities[start[point] * paddedRows + point] = 1;
  }

  /** The first half of the M step: each component's count, mean, and its scatter matrix or only the diagonal. */
  measureComponents(ellipsoidal: boolean): void {
    const { components, counts } = this;
    kernels.measureComponents(components.length, ellipsoidal);
    for (let index = 0; index < components.length; index++) components[index].count = counts[index];
  }

  /** Sets the axes of an ellipsoidal model, and the spreads along them. */
  fitAxes(kernel: AxisKernel): void {
    const { components, scales } = this;
    for (let index = 0; index < components.length; index++) scales[index] = components[index].scale;
    kernels[kernel](components.length);
  }

  /** The E step, for a model whose orientation is the Identity, Equal or Varying. Returns the log-likelihood. */
  updateResponsibilities(orientation: string): number {
    const { length } = this.components;
    return kernels.updateResponsibilities(length, orientation === 'V' ? length : orientation === 'E' ? 1 : 0);
  }

  /** Each point's most probable component. */
  assignments(): Int32Array {
    const { responsibilities, paddedRows, components, points } = this;
    const assignments = new Int32Array(points.rows);
    for (let point = 0; point < points.rows; point++) {
      let best = 0;
      for (let index = 1; index < components.length; index++) {
        if (responsibilities[index * paddedRows + point] > responsibilities[best * paddedRows + point]) best = index;
      }
      assignments[point] = best;
    }
    return assignments;
  }
}
