import { LabelledSorter } from '../statistics/LabelledSorter.js';
import { sortedQuantile } from '../statistics/sortedQuantile.js';

/** The shares of genes cut from each end of the log ratios (M) and of the abundances (A). */
const RATIO_TRIM = 0.3;
const ABUNDANCE_TRIM = 0.05;

interface Library {
  sample: number;
  size: number;
}

/**
 * The trimmed mean of M-values (Robinson and Oshlack 2010), with edgeR's defaults: the factor by which to multiply each
 * sample's library size. Only the `training` samples choose the reference, and the product of their factors is 1, so
 * held-out samples leak nothing into them. A missing count is taken as 0; a sample without counts gets 1 and affects no
 * other. `readSample` gives one sample's counts over all genes; it is called a few times for each and may reuse its
 * buffer.
 */
export function tmmFactors(
  sampleCount: number,
  readSample: (sample: number) => ArrayLike<number>,
  training: readonly number[] = Array.from({ length: sampleCount }, (_, sample) => sample),
): Float64Array {
  const factors = new Float64Array(sampleCount).fill(1);
  if (sampleCount < 2) return factors;
  const counts = new Float64Array(readSample(0).length);
  function readCounts(sample: number): Float64Array {
    counts.set(readSample(sample));
    for (let gene = 0; gene < counts.length; gene++) if (Number.isNaN(counts[gene])) counts[gene] = 0;
    return counts;
  }

  const libraries: Library[] = [];
  const isExpressed = new Uint8Array(counts.length);
  for (const sample of training) {
    const size = accurateSum(readCounts(sample));
    if (size > 0) libraries.push({ sample, size });
    for (let gene = 0; gene < counts.length; gene++) if (counts[gene] > 0) isExpressed[gene] = 1;
  }
  if (libraries.length === 0) return factors;

  const reference = chooseReference(libraries, isExpressed, readCounts);
  const trimmedMean = createTrimmedMean(readCounts(reference.sample).slice(), reference.size);
  const logFactors = factors.map((_, sample) => {
    const size = accurateSum(readCounts(sample));
    return size > 0 ? trimmedMean(counts, size) : NaN;
  });
  const centre = accurateSum(Float64Array.from(libraries, ({ sample }) => logFactors[sample])) / libraries.length;
  return logFactors.map((logFactor) => (Number.isNaN(logFactor) ? 1 : 2 ** (logFactor - centre)));
}

/**
 * The sample whose upper quartile, as a share of its library, is nearest the mean of all. Where most upper quartiles
 * are 0, it is the sample with the largest sum of square roots, which favours many genes over a few large ones.
 */
function chooseReference(
  libraries: Library[],
  isExpressed: Uint8Array,
  readCounts: (sample: number) => Float64Array,
): Library {
  const sorter = new LabelledSorter(isExpressed.length);
  const quartiles = Float64Array.from(libraries, ({ sample, size }) => {
    const counts = readCounts(sample);
    let count = 0;
    for (let gene = 0; gene < counts.length; gene++) if (isExpressed[gene]) sorter.values[count++] = counts[gene];
    sorter.sort(count);
    return sortedQuantile(sorter.values.subarray(0, count), 0.75) / size;
  });
  const mean = accurateSum(quartiles) / quartiles.length;
  const merits =
    sortedQuantile(quartiles.toSorted(), 0.5) > 0
      ? quartiles.map((quartile) => -Math.abs(quartile - mean))
      : Float64Array.from(libraries, ({ sample }) => accurateSum(readCounts(sample).map(Math.sqrt)));
  return libraries[merits.indexOf(merits.reduce((best, merit) => Math.max(best, merit)))];
}

/** The mean log2 ratio of a sample to the reference, over the genes that both trims leave, weighted by precision. */
function createTrimmedMean(
  reference: Float64Array,
  referenceSize: number,
): (counts: Float64Array, size: number) => number {
  const referenceLogs = reference.map((count) => Math.log2(count / referenceSize));
  const ratios = new LabelledSorter(reference.length);
  const abundances = new LabelledSorter(reference.length);
  const hasCentralAbundance = new Uint8Array(reference.length);
  const weights = new Float64Array(reference.length);
  const weightedRatios = new Float64Array(reference.length);

  return (counts, size) => {
    let shared = 0;
    for (let gene = 0; gene < counts.length; gene++) {
      if (!(counts[gene] > 0 && reference[gene] > 0)) continue;
      // Rounding decides which small counts tie, so agreement with edgeR needs the paper's formulas unsimplified.
      const share = counts[gene] / size;
      ratios.values[shared] = Math.log2(share / (reference[gene] / referenceSize));
      abundances.values[shared] = (Math.log2(share) + referenceLogs[gene]) / 2;
      ratios.labels[shared] = abundances.labels[shared] = gene;
      shared++;
    }

    hasCentralAbundance.fill(0);
    const byAbundance = trim(abundances, shared, ABUNDANCE_TRIM);
    for (let index = byAbundance.start; index < byAbundance.end; index++) {
      hasCentralAbundance[abundances.labels[index]] = 1;
    }
    const byRatio = trim(ratios, shared, RATIO_TRIM);
    let kept = 0;
    for (let index = byRatio.start; index < byRatio.end; index++) {
      const gene = ratios.labels[index];
      if (!hasCentralAbundance[gene]) continue;
      weights[kept] = 1 / (1 / counts[gene] - 1 / size + (1 / reference[gene] - 1 / referenceSize));
      weightedRatios[kept] = weights[kept] * ratios.values[index];
      kept++;
    }
    const mean = accurateSum(weightedRatios.subarray(0, kept)) / accurateSum(weights.subarray(0, kept));
    return Number.isNaN(mean) ? 0 : mean;
  };
}

/** Sorts, and gives the stretch that is left when `share` is cut from each end. Tied values go by their mean rank. */
function trim(sorter: LabelledSorter, count: number, share: number): { start: number; end: number } {
  sorter.sort(count);
  const sorted = sorter.values.subarray(0, count);
  const first = Math.floor(count * share);
  const last = count - 1 - first;
  const tiedBlock = (index: number): number[] => [sorted.indexOf(sorted[index]), sorted.lastIndexOf(sorted[index])];
  const [lowFrom, lowTo] = tiedBlock(first);
  const [highFrom, highTo] = tiedBlock(last);
  return {
    start: lowFrom + lowTo >= 2 * first ? lowFrom : lowTo + 1,
    end: highFrom + highTo <= 2 * last ? highTo + 1 : highFrom,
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
