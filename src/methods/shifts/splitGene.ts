import type { DesignMatrix } from '../linearModel/designMatrix.js';
import { createGeneFitter } from '../linearModel/fitGene.js';
import { Reflections } from '../linearModel/Reflections.js';
import { moments } from '../statistics/moments.js';

/** A gene's values, turned so that its tested effect is one coordinate and its noise all others (Langsrud 2005). */
export interface SplitGene {
  effect: number;
  /** A plain array, which costs far less to make and to send than a typed one. */
  noise: number[];
  /** Of the noise. */
  df: number;
  mean: number;
}

/**
 * A model of one tested coefficient. With its `columns`, the tested one last, the noise has the coordinates that limma
 * gives it. With a blocked `model`, which may be far larger, it is the residuals themselves.
 */
export type Splitting = { columns: Float64Array[] } | { model: DesignMatrix };

type Splitter = (values: Float64Array, mean: number, weights?: Float64Array) => SplitGene;

function byReflections(columns: Float64Array[]): Splitter {
  const reflections = new Reflections();
  const [roots, weighted] = [new Float64Array(columns[0].length).fill(1), new Float64Array(columns[0].length)];
  const weigh = (values: Float64Array): Float64Array => {
    for (let row = 0; row < values.length; row++) weighted[row] = roots[row] * values[row];
    return weighted;
  };
  return (values, mean, weights) => {
    if (weights || reflections.count === 0) {
      weights?.forEach((weight, row) => (roots[row] = Math.sqrt(weight)));
      reflections.clear();
      for (const column of columns) reflections.add(weigh(column));
    }
    const { count, diagonal } = reflections;
    const coordinates = reflections.rotate(weigh(values));
    const noise: number[] = [];
    for (let row = count; row < coordinates.length; row++) noise.push(coordinates[row]);
    return {
      effect: Math.sign(diagonal) * coordinates[count - 1],
      noise,
      df: values.length - count,
      mean,
    };
  };
}

function byResiduals(model: DesignMatrix): Splitter {
  const fitGene = createGeneFitter(model);
  return (values, mean, weights) => {
    const noise = new Float64Array(values.length);
    const { coefficients, unscaledErrors, residualDf } = fitGene(values, { weights, residuals: noise })!;
    return { effect: coefficients[0]! / unscaledErrors[0]!, noise: [...noise], df: residualDf, mean };
  };
}

/** All genes must have the same coordinates, so a missing value counts as the gene's mean, which favours no group. */
export function createSplitter(splitting: Splitting): (values: Float64Array, weights?: Float64Array) => SplitGene {
  const split = 'columns' in splitting ? byReflections(splitting.columns) : byResiduals(splitting.model);
  return (values, weights) => {
    const { mean, count } = moments(values);
    if (count === values.length) return split(values, mean, weights);
    const filled = values.map((value) => (Number.isNaN(value) ? mean : value));
    const typical = weights && moments(weights).mean;
    return split(
      filled,
      mean,
      weights?.map((weight) => (Number.isNaN(weight) ? typical! : weight)),
    );
  };
}
