import { sum } from '../../base/collections.js';
import { hedgesG } from '../../methods/comparison/hedgesG.js';
import type { Effect } from '../../methods/comparison/randomEffects.js';
import { createGeneFitter, type GeneFit } from '../../methods/linearModel/fitGene.js';
import type { Weigher } from '../../methods/linearModel/voom.js';
import { createSplitter, type SplitGene } from '../../methods/shifts/splitGene.js';
import { createKruskalWallis } from '../../methods/statistics/kruskalWallis.js';
import { gather, moments } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import { sortValues } from '../../methods/statistics/sortValues.js';
import type { TestDesign } from './TestDesign.js';
import type { Normality } from './testNormality.js';

export interface Outcome {
  statistic: number;
  log10P: number;
  effectSize: number | null;
  log2FoldChange: number | null;
  standardError: number | null;
}

/** A rank test is finished gene by gene. The moderated test has only a fit until it has seen every gene. */
export type MeasuredGene = {
  mean: number;
  /** The standard deviation within groups, after covariates. */
  deviation: number;
  /** These three are made only for a test that is reported, the last by the measurer's caller. */
  medians: (number | null)[];
  standardized: Effect | null;
  normality: Normality | null;
  /** If the design asks for it. */
  split?: SplitGene;
} & ({ outcome: Outcome; fit?: never } | { fit: GeneFit; outcome?: never });

/** Takes a value for each observation, and for a rank test any others that are ranked in their place. */
export type Measurer = (values: Float64Array, ranked?: Float64Array) => MeasuredGene | null;

interface Measuring {
  design: TestDesign;
  reported: boolean;
  weigh?: Weigher;
}

function createMedians({ members, hasMedians }: TestDesign): (values: Float64Array) => (number | null)[] {
  if (!hasMedians) return () => [];
  const buffers = members.map(({ length }) => new Float64Array(length));
  return (values) =>
    members.map((ofGroup, group) => {
      const sorted = sortValues(gather(values, ofGroup, buffers[group]));
      return sorted.length > 0 ? sortedQuantile(sorted, 0.5) : null;
    });
}

function createRankTest({ design, reported }: Measuring): Measurer {
  const kruskalWallis = createKruskalWallis(design.groupOf, design.members.length);
  const mediansOf = createMedians(design);
  return (values, ranked = values) => {
    const result = kruskalWallis(ranked);
    if (!result) return null;
    const { statistic, log10P, effectSize, sampleCount: count } = result;
    const groups = design.members.map((ofGroup) => moments(values, ofGroup)).filter((group) => group.count > 0);
    const df = count - groups.length;
    const variance = df && sum(groups.map((group) => (group.count - 1) * group.variance)) / df;
    const deviation = Math.sqrt(variance);
    const two = design.members.length === 2 && {
      difference: groups[1].mean - groups[0].mean,
      unscaledError: Math.sqrt(1 / groups[0].count + 1 / groups[1].count),
      residualVariance: variance,
      spread: { variance, df, count },
    };
    const [log2FoldChange, standardError] = two ? [two.difference, two.unscaledError * deviation] : [null, null];
    return {
      mean: moments(values).mean,
      deviation,
      medians: reported && ranked !== values ? mediansOf(values) : result.medians,
      standardized: reported && two ? hedgesG(two) : null,
      normality: null,
      outcome: { statistic, log10P, effectSize, log2FoldChange, standardError },
    };
  };
}

function createStandardizer({ unpairedModel }: TestDesign): (values: Float64Array, fit: GeneFit) => Effect | null {
  const fitUnpaired = unpairedModel && createGeneFitter(unpairedModel);
  return (values, fit) => {
    const [[difference], [unscaledError]] = [fit.coefficients, fit.unscaledErrors];
    if (fit.coefficients.length > 1 || difference === null || unscaledError === null || fit.residualDf === 0)
      return null;
    const { residualVariance: variance, residualDf: df, sampleCount: count } = fitUnpaired?.(values) ?? fit;
    const spread = { variance, df, count };
    return hedgesG({ difference, unscaledError, residualVariance: fit.residualVariance, spread });
  };
}

/** Weights change the unit of a fit's variance, so deviations and standardised effects come from the plain fit. */
function createModelFit({ design, reported, weigh }: Measuring): Measurer {
  const fitGene = createGeneFitter(design.model!);
  const standardize = createStandardizer(design);
  const mediansOf = createMedians(design);
  const split = design.splitting && createSplitter(design.splitting);
  const residuals = new Float64Array(design.groupOf.length);
  return (values) => {
    const plain = fitGene(values, { residuals });
    const weights = plain && weigh ? weigh(values, residuals) : undefined;
    const fit = weights ? fitGene(values, { weights }) : plain;
    if (!plain || !fit) return null;
    return {
      mean: plain.mean,
      deviation: Math.sqrt(plain.residualVariance),
      medians: reported ? mediansOf(values) : [],
      standardized: reported ? standardize(values, plain) : null,
      normality: null,
      split: split?.(values, weights),
      fit,
    };
  };
}

/** All that can be learned of each gene by itself; null where its values do not allow the test. */
export function createMeasurer(measuring: Measuring): Measurer {
  return measuring.design.model ? createModelFit(measuring) : createRankTest(measuring);
}
