import { type Component, type Mixture, SCATTER_BATCH } from './Mixture.js';

/** The first half of the M step: each component's count, mean, and its scatter matrix or only the diagonal. */
export function measureComponents(mixture: Mixture, ellipsoidal: boolean): void {
  for (let index = 0; index < mixture.components.length; index++) {
    const component = mixture.components[index];
    measureMean(mixture, component, index);
    if (ellipsoidal) measureScatter(mixture, component, index);
    else measureSpreads(mixture, component, index);
  }
}

function measureMean({ points, responsibilities, components }: Mixture, component: Component, index: number): void {
  const { rows, columns, values } = points;
  const { mean } = component;
  const stride = components.length;
  let count = 0;
  for (let column = 0; column < columns; column++) mean[column] = 0;
  for (let point = 0; point < rows; point++) {
    const weight = responsibilities[point * stride + index];
    if (weight === 0) continue;
    count += weight;
    for (let column = 0; column < columns; column++) mean[column] += weight * values[point * columns + column];
  }
  for (let column = 0; column < columns; column++) mean[column] /= count;
  component.count = count;
}

function measureSpreads({ points, responsibilities, components }: Mixture, component: Component, index: number): void {
  const { rows, columns, values } = points;
  const { mean, spreads } = component;
  const stride = components.length;
  for (let column = 0; column < columns; column++) spreads[column] = 0;
  for (let point = 0; point < rows; point++) {
    const weight = responsibilities[point * stride + index];
    if (weight === 0) continue;
    for (let column = 0; column < columns; column++) {
      const deviation = values[point * columns + column] - mean[column];
      spreads[column] += weight * deviation * deviation;
    }
  }
}

/** Sums the lower triangle over four points at a time, which reads and writes it a quarter as often. */
function measureScatter(mixture: Mixture, { mean, scatter }: Component, index: number): void {
  const { responsibilities, scratchBatch: batch } = mixture;
  const { rows, columns, values } = mixture.points;
  const stride = mixture.components.length;
  for (let cell = 0; cell < scatter.length; cell++) scatter[cell] = 0;
  for (let point = 0; point < rows;) {
    for (let slot = 0; slot < SCATTER_BATCH; slot++, point++) {
      while (point < rows && responsibilities[point * stride + index] === 0) point++;
      if (point < rows) {
        const root = Math.sqrt(responsibilities[point * stride + index]);
        for (let column = 0; column < columns; column++) {
          batch[column * SCATTER_BATCH + slot] = root * (values[point * columns + column] - mean[column]);
        }
      } else {
        for (let column = 0; column < columns; column++) batch[column * SCATTER_BATCH + slot] = 0;
      }
    }
    addBatch(batch, columns, scatter);
  }
  for (let column = 0; column < columns; column++) {
    for (let other = 0; other < column; other++) scatter[other * columns + column] = scatter[column * columns + other];
  }
}

function addBatch(batch: Float64Array, columns: number, scatter: Float64Array): void {
  for (let column = 0; column < columns; column++) {
    const last = column * SCATTER_BATCH;
    const first = batch[last];
    const second = batch[last + 1];
    const third = batch[last + 2];
    const fourth = batch[last + 3];
    for (let from = 0, cell = column * columns; from <= last; from += SCATTER_BATCH, cell++) {
      scatter[cell] +=
        first * batch[from] + second * batch[from + 1] + third * batch[from + 2] + fourth * batch[from + 3];
    }
  }
}
