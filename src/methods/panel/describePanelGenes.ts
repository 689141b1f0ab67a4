import { evenlySpaced, indexes } from '../../base/collections.js';
import { matrixFromRows } from '../DenseMatrix.js';
import { BIN_COUNT, type BinnedGenes } from '../forest/BinnedGenes.js';
import type { TrainingData } from '../forest/Forest.js';
import { dotProduct } from '../dotProduct.js';
import { principalComponents } from '../principalComponents.js';
import { moments } from '../statistics/moments.js';

const LEAST_CORRELATION = 0.8;
const MOST_SUBSTITUTES = 5;
/** So many give a correlation to within about 0.01. */
const MOST_SAMPLES = 1000;

export interface PanelGeneTraits {
  /** The classes with the highest and the lowest mean. */
  highestIn: number;
  lowestIn: number;
  /** Whether it falls along the first principal component of the panel's genes. */
  inverted: boolean;
  /** Genes outside the panel that follow it closely, the closest first. */
  substitutes: { gene: number; correlation: number }[];
}

function valuesOf({ bins, levels, sampleCount }: BinnedGenes, gene: number, samples: readonly number[]): Float64Array {
  const values = new Float64Array(samples.length);
  samples.forEach((sample, index) => (values[index] = levels[gene * BIN_COUNT + bins[gene * sampleCount + sample]]));
  return values;
}

/** Centred and of length 1, so that the product of two is their correlation. */
function standardized(values: Float64Array): Float64Array {
  const { mean, variance, count } = moments(values);
  const length = Math.sqrt(variance * (count - 1)) || 1;
  return values.map((value) => (value - mean) / length);
}

/** How each gene of a panel behaves in the training samples, and which others of `data.genes` could stand in for it. */
export function describePanelGenes(bins: BinnedGenes, data: TrainingData, panel: readonly number[]): PanelGeneTraits[] {
  const samples = evenlySpaced(data.samples, MOST_SAMPLES);
  const profileOf = (gene: number): Float64Array => standardized(valuesOf(bins, gene, samples));
  const profiles = panel.map(profileOf);
  const substitutes = panel.map((): PanelGeneTraits['substitutes'] => []);
  for (const gene of data.genes.filter((own) => !panel.includes(own))) {
    const profile = profileOf(gene);
    profiles.forEach((own, place) => {
      const correlation = Math.min(1, dotProduct(own, 0, profile, 0, samples.length));
      if (correlation >= LEAST_CORRELATION) substitutes[place].push({ gene, correlation });
    });
  }
  const bySample = matrixFromRows(samples.map((_, sample) => profiles.map((profile) => profile[sample])));
  const loadings = principalComponents(bySample, { components: 1 })?.loadings.values;
  const classes = indexes(data.classCount).map((label) => data.samples.filter((own) => data.classOf[own] === label));

  return panel.map((gene, place) => {
    const means = classes.map((members) => moments(valuesOf(bins, gene, members)).mean);
    return {
      highestIn: means.indexOf(Math.max(...means)),
      lowestIn: means.indexOf(Math.min(...means)),
      inverted: (loadings?.[place] ?? 0) < 0,
      substitutes: substitutes[place].sort((a, b) => b.correlation - a.correlation).slice(0, MOST_SUBSTITUTES),
    };
  });
}
