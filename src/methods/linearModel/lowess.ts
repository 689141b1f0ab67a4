import { instantiate } from '../../generated/assembly/curves.js';
import { ascendingOrder } from '../statistics/ascendingOrder.js';
import { gather } from '../statistics/moments.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';
import { sortValues } from '../statistics/sortValues.js';

const ROBUST_ROUNDS = 3;
/** Local fits are made this share of the range of x apart, with straight lines between them. */
const STRIDE = 0.01;
/** A weight is 1 within this share of its reach, and 0 within this share of its end. */
const MARGIN = 0.001;

/** Straight lines through points whose x ascends, level beyond both ends. */
export interface Curve {
  x: number[];
  y: number[];
}

export function heightAt({ x, y }: Curve, at: number): number {
  let [low, high] = [0, x.length - 1];
  if (at <= x[low]) return y[low];
  if (at >= x[high]) return y[high];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (x[middle] <= at) low = middle;
    else high = middle;
  }
  return y[low] + ((y[high] - y[low]) * (at - x[low])) / (x[high] - x[low]);
}

/** The exports of assembly/curves, where they are described. */
interface Kernels extends Record<'sums' | 'points', { readonly value: number }> {
  readonly memory: { readonly buffer: ArrayBuffer };
  reserve(stride: number): void;
  sumNeighbours(stride: number, from: number, to: number, centre: number, reach: number, margin: number): void;
}

const kernels = instantiate() as Kernels;

/** In the kernels' memory, and in ascending order of x. */
interface Points {
  x: Float64Array;
  y: Float64Array;
  trust: Float64Array;
  sums: Float64Array;
}

/** Each list ends in a zero more, which the kernel reads. */
function placePoints(x: Float64Array, y: Float64Array): Points {
  const [order, stride] = [[...ascendingOrder(x)], x.length + 1];
  kernels.reserve(stride);
  const all = new Float64Array(kernels.memory.buffer, kernels.points.value, 3 * stride).fill(0);
  const list = (index: number): Float64Array => all.subarray(index * stride, index * stride + x.length);
  return {
    x: gather(x, order, list(0)),
    y: gather(y, order, list(1)),
    trust: list(2).fill(1),
    sums: new Float64Array(kernels.memory.buffer, kernels.sums.value, 5),
  };
}

/** The first index from `low` to `high` − 1 that passes a test which all later ones pass too, or else `high`. */
function firstPassing(low: number, high: number, passes: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The points at which a line is fitted: each is the last within a stride of the one before, or else the next. */
function chooseAnchors(x: Float64Array): number[] {
  const stride = STRIDE * (x[x.length - 1] - x[0]);
  const anchors = [0];
  for (let point = 1; point < x.length; point++) {
    const previous = x[anchors[anchors.length - 1]];
    if (x[point] > previous && !(x[point + 1] <= previous + stride)) anchors.push(point);
  }
  return anchors;
}

/** The height at one point of a line through its nearest neighbours, weighted by the tricube of their distance. */
function fitLocally({ x, y, sums }: Points, anchor: number, neighbours: number): number {
  const centre = x[anchor];
  const isCentred = (start: number): boolean => centre - x[start] <= x[start + neighbours] - centre;
  const first = firstPassing(Math.max(0, anchor - neighbours), x.length - neighbours, isCentred);
  const reach = Math.max(centre - x[first], x[first + neighbours - 1] - centre);
  const end = firstPassing(first, x.length, (point) => x[point] - centre > reach);
  kernels.sumNeighbours(x.length + 1, first, end, centre, reach, MARGIN);
  const [total, sumX, sumY, sumXX, sumXY] = sums;
  if (total === 0) return y[anchor];
  const [meanX, meanY] = [sumX / total, sumY / total];
  const variance = sumXX / total - meanX * meanX;
  const hasSlope = Math.sqrt(variance) > MARGIN * (x[x.length - 1] - x[0]);
  return hasSlope ? meanY - (meanX * (sumXY / total - meanX * meanY)) / variance : meanY;
}

/** Trusts each point by the bisquare of its residual. Says false if most residuals are nil, which leaves no scale. */
function reweigh({ x, y, trust }: Points, curve: Curve): boolean {
  const residuals = x.map((at, point) => Math.abs(y[point] - heightAt(curve, at)));
  const reach = 6 * sortedQuantile(sortValues(residuals), 0.5);
  if (reach <= (1e-7 * residuals.reduce((sum, residual) => sum + residual)) / x.length) return false;
  residuals.forEach((residual, point) => {
    const distance = residual / reach;
    trust[point] = distance > 1 - MARGIN ? 0 : distance > MARGIN ? (1 - distance * distance) ** 2 : 1;
  });
  return true;
}

/** Robust locally weighted regression (Cleveland 1979) of at least two points, with the defaults of R's `lowess`. */
export function lowess(x: Float64Array, y: Float64Array, { span }: { span: number }): Curve {
  const points = placePoints(x, y);
  const neighbours = Math.max(2, Math.floor(span * x.length + 1e-7));
  const anchors = chooseAnchors(points.x);
  for (let round = 0; ; round++) {
    const curve = {
      x: anchors.map((anchor) => points.x[anchor]),
      y: anchors.map((anchor) => fitLocally(points, anchor, neighbours)),
    };
    if (round === ROBUST_ROUNDS || !reweigh(points, curve)) return curve;
  }
}
