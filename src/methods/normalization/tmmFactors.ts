import { sortedQuantile } from '../statistics/sortedQuantile.js';
import { trimmedRange } from './trimmedRange.js';
import { upperQuartile } from './upperQuartile.js';

/** The shares of genes cut from each end of the log ratios (M) and of the abundances (A). */
const RATIO_TRIM = 0.3;
const ABUNDANCE_TRIM = 0.05;
/** Most counts are whole numbers below this, so their logarithms are taken once for each sample. */
const TABLED_COUNTS = 2048;

type Samples = readonly ArrayLike<number>[];

interface Library {
  size: number;
  /** As a share of the size; NaN for a sample without counts. */
  upperQuartile: number;
}

/** The steps that take each sample by itself, and so may run on whatever threads there are. */
export interface TmmSteps {
  measureLibraries: (input: { samples: Samples; silentGenes: number }) => Promise<Library[]> | Library[];
  compareToReference: (input: { samples: Samples; reference: ArrayLike<number> }) => Promise<number[]> | number[];
}

/** A buffer that takes one sample's counts after another, with 0 for a missing one. */
function createCountReader(geneCount: number): (sample: ArrayLike<number>) => Float64Array {
  const counts = new Float64Array(geneCount);
  return (sample) => {
    counts.set(sample);
    for (let gene = 0; gene < counts.length; gene++) if (Number.isNaN(counts[gene])) counts[gene] = 0;
    return counts;
  };
}

/** The quartiles leave out the `silentGenes`, which have no count in any sample. */
export function measureLibraries({ samples, silentGenes }: { samples: Samples; silentGenes: number }): Library[] {
  const read = createCountReader(samples[0].length);
  return samples.map((sample) => {
    const counts = read(sample);
    const size = accurateSum(counts);
    return { size, upperQuartile: size > 0 ? upperQuartile(counts, silentGenes) / size : NaN };
  });
}

/** Each sample's trimmed mean log2 ratio to the reference; NaN for one without counts. This is most of TMM's work. */
export function compareToReference({
  samples,
  reference,
}: {
  samples: Samples;
  reference: ArrayLike<number>;
}): number[] {
  const read = createCountReader(reference.length);
  const trimmedMean = createTrimmedMean(read(reference).slice(), accurateSum(read(reference)));
  return samples.map((sample) => {
    const counts = read(sample);
    const size = accurateSum(counts);
    return size > 0 ? trimmedMean(counts, size) : NaN;
  });
}

/**
 * The trimmed mean of M-values (Robinson and Oshlack 2010), with edgeR's defaults: the factor by which to multiply each
 * sample's library size. Only the `training` samples choose the reference, and the product of their factors is 1, so
 * held-out samples leak nothing into them. A sample without counts gets 1 and affects no other.
 */
export async function tmmFactors(
  samples: Samples,
  training: readonly number[],
  steps: TmmSteps = { measureLibraries, compareToReference },
): Promise<Float64Array> {
  const trained = training.map((sample) => samples[sample]);
  const measured = await steps.measureLibraries({ samples: trained, silentGenes: countSilentGenes(trained) });
  const libraries = measured
    .map((library, index) => ({ ...library, sample: training[index] }))
    .filter(({ size }) => size > 0);
  if (samples.length < 2 || libraries.length === 0) return new Float64Array(samples.length).fill(1);

  const logFactors = await steps.compareToReference({ samples, reference: chooseReference(samples, libraries) });
  const centre = accurateSum(Float64Array.from(libraries, ({ sample }) => logFactors[sample])) / libraries.length;
  return Float64Array.from(logFactors, (logFactor) => (Number.isNaN(logFactor) ? 1 : 2 ** (logFactor - centre)));
}

/** Here and below, a comparison is used as a number because the processor could not predict it as a branch. */
function countSilentGenes(samples: Samples): number {
  const silent = Int32Array.from({ length: samples[0].length }, (_, gene) => gene);
  let count = silent.length;
  for (const counts of samples) {
    const before = count;
    count = 0;
    for (let index = 0; index < before; index++) {
      silent[count] = silent[index];
      count += +!(counts[silent[index]] > 0);
    }
  }
  return count;
}

/**
 * The sample whose upper quartile, as a share of its library, is nearest the mean of all. Where most upper quartiles
 * are 0, it is the sample with the largest sum of square roots, which favours many genes over a few large ones.
 */
function chooseReference(samples: Samples, libraries: (Library & { sample: number })[]): ArrayLike<number> {
  const read = createCountReader(samples[0].length);
  const quartiles = Float64Array.from(libraries, (library) => library.upperQuartile);
  const mean = accurateSum(quartiles) / quartiles.length;
  const merits =
    sortedQuantile(quartiles.toSorted(), 0.5) > 0
      ? quartiles.map((quartile) => -Math.abs(quartile - mean))
      : Float64Array.from(libraries, ({ sample }) => accurateSum(read(samples[sample]).map(Math.sqrt)));
  return samples[libraries[merits.indexOf(merits.reduce((best, merit) => Math.max(best, merit)))].sample];
}

/** The mean log2 ratio of a sample to the reference, over the genes that both trims leave, weighted by precision. */
function createTrimmedMean(
  reference: Float64Array,
  referenceSize: number,
): (counts: Float64Array, size: number) => number {
  const referenceGenes = Int32Array.from(reference.keys()).filter((gene) => reference[gene] > 0);
  const referenceLogs = reference.map((count) => Math.log2(count / referenceSize));
  const sharedGenes = new Int32Array(referenceGenes.length);
  const [ratios, abundances, weights, weightedRatios] = [0, 1, 2, 3].map(() => new Float64Array(referenceGenes.length));
  const logShares = new Float64Array(Math.min(TABLED_COUNTS, reference.length));

  return (counts, size) => {
    let shared = 0;
    for (let index = 0; index < referenceGenes.length; index++) {
      sharedGenes[shared] = referenceGenes[index];
      shared += +(counts[referenceGenes[index]] > 0);
    }
    for (let count = 1; count < logShares.length; count++) logShares[count] = Math.log2(count / size);
    for (let index = 0; index < shared; index++) {
      const gene = sharedGenes[index];
      const count = counts[gene];
      // Rounding decides which small counts tie, so agreement with edgeR needs the paper's formulas unsimplified.
      const logShare =
        count === (count | 0) && count < logShares.length ? logShares[count | 0] : Math.log2(count / size);
      ratios[index] = count / size / (reference[gene] / referenceSize);
      abundances[index] = (logShare + referenceLogs[gene]) / 2;
    }

    const [leastRatio, mostRatio] = trimmedRange(ratios.subarray(0, shared), RATIO_TRIM, Math.log2);
    const [leastAbundance, mostAbundance] = trimmedRange(
      abundances.subarray(0, shared),
      ABUNDANCE_TRIM,
      (value) => value,
    );
    let kept = 0;
    for (let index = 0; index < shared; index++) {
      const ratio = ratios[index];
      const abundance = abundances[index];
      sharedGenes[kept] = sharedGenes[index];
      ratios[kept] = ratio;
      kept +=
        +(ratio >= leastRatio) & +(ratio <= mostRatio) & +(abundance >= leastAbundance) & +(abundance <= mostAbundance);
    }
    for (let index = 0; index < kept; index++) {
      const gene = sharedGenes[index];
      weights[index] = 1 / (1 / counts[gene] - 1 / size + (1 / reference[gene] - 1 / referenceSize));
      weightedRatios[index] = weights[index] * Math.log2(ratios[index]);
    }
    const mean = accurateSum(weightedRatios.subarray(0, kept)) / accurateSum(weights.subarray(0, kept));
    return Number.isNaN(mean) ? 0 : mean;
  };
}

/** A sum that carries its rounding errors along (Knuth's two-sum), so that the order of the genes does not show. */
function accurateSum(values: Float64Array): number {
  let sum = 0;
  let error = 0;
  for (let index = 0; index < values.length; index++) {
    const next = sum + values[index];
    const added = next - sum;
    error += sum - (next - added) + (values[index] - added);
    sum = next;
  }
  return sum + error;
}
