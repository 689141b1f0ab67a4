import { Random } from '../../src/methods/Random.js';
import { GENES, range } from './smallWorld.js';

/** A table for `importTable`: controls and as many cases, in which each module of `shifts` changes by that much. */
export function simulateContrast(seed, shifts, { size = 6, genes = GENES } = {}) {
  const random = new Random(seed);
  const samples = range(2 * size).map((sample) => ({
    name: `S${sample + 1}`,
    group: sample < size ? 'control' : 'case',
  }));
  const shiftOf = (gene) => shifts[Math.floor(GENES.indexOf(gene) / 20) + 1] ?? 0;
  const values = genes.map((gene) =>
    samples.map((_, sample) => Number((8 + (sample < size ? 0 : shiftOf(gene)) + 0.4 * random.normal()).toFixed(4))),
  );
  return { labels: genes, samples, values };
}

export const contrast = (dataset, matrix = {}) => ({
  matrix: { dataset, ...matrix },
  attribute: 'group',
  levels: ['control', 'case'],
});

/** A comparison's input, from contrasts or the names of simulated datasets. */
export const compared = (...contrasts) => ({
  contrasts: contrasts.map((own) => (typeof own === 'string' ? contrast(own) : own)),
  annotations: 'world',
});
