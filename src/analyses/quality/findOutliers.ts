import type { Distribution } from '../../generated/graphql.js';
import { median, outlyingSides } from '../../methods/quality/outlyingSides.js';

export interface SampleMeasures {
  librarySize: number | null;
  missingShare: number;
  distribution: Distribution | null;
  neighbourDistance: number | null;
}

/** For each sample, the ways in which it stands out from the others. */
export function findOutliers(samples: readonly SampleMeasures[]): string[][] {
  const measure = (valueOf: (sample: SampleMeasures) => number | null | undefined): number[] =>
    samples.map((sample) => valueOf(sample) ?? NaN);
  const spreads = samples.flatMap(({ distribution: box }) => (box ? box.upperQuartile - box.lowerQuartile : []));
  const distances = measure((sample) => sample.neighbourDistance);
  const rules: { values: number[]; leastGap: number; above?: string; below?: string }[] = [
    {
      values: measure((sample) => sample.librarySize).map(Math.log),
      leastGap: Math.log(3),
      below: 'Its library is much smaller than the others.',
    },
    {
      values: measure((sample) => sample.distribution?.median),
      leastGap: median(spreads) / 4,
      above: 'Its values lie well above those of the others.',
      below: 'Its values lie well below those of the others.',
    },
    {
      values: measure((sample) => sample.missingShare),
      leastGap: 0.1,
      above: 'It lacks many more values than the others.',
    },
    { values: distances, leastGap: median(distances) / 2, above: 'No other sample resembles it.' },
  ];
  const verdicts = rules.map(({ values, leastGap, above, below }) =>
    outlyingSides(values, leastGap).map((side) => (side > 0 ? above : side < 0 ? below : undefined)),
  );
  return samples.map((_, sample) => verdicts.flatMap((reasons) => reasons[sample] ?? []));
}
