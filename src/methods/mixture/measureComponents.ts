import type { Component, Mixture } from './Mixture.js';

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

function measureScatter(mixture: Mixture, { mean, scatter }: Component, index: number): void {
  const { responsibilities, scratchVector: deviations } = mixture;
  const { rows, columns, values } = mixture.points;
  const stride = mixture.components.length;
  for (let cell = 0; cell < scatter.length; cell++) scatter[cell] = 0;
  for (let point = 0; point < rows; point++) {
    const weight = responsibilities[point * stride + index];
    if (weight === 0) continue;
    for (let column = 0; column < columns; column++) {
      deviations[column] = values[point * columns + column] - mean[column];
      const weighted = weight * deviations[column];
      for (let other = 0; other <= column; other++) scatter[column * columns + other] += weighted * deviations[other];
    }
  }
  for (let column = 0; column < columns; column++) {
    for (let other = 0; other < column; other++) scatter[other * columns + column] = scatter[column * columns + other];
  }
}
