import { groupBy, indexes } from '../../base/collections.js';
import type { AttributeExpression, GroupExpression } from '../../generated/graphql.js';
import type { Dataset, Sample, ValueKind } from '../../generated/prisma/client.js';
import { gather, moments, present } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { LabelledRow } from '../../store/matrixBlocks.js';
import { highestRow, sumRows } from '../matrix/mergeRows.js';
import type { AttributeContent } from '../samples/describeAttribute.js';

/** Above this, an attribute is a measurement or a name rather than groups. */
const MOST_GROUPS = 30;

const TO_LOG_SCALE: Record<ValueKind, (value: number, librarySize: number) => number> = {
  LOG: (value) => value,
  LINEAR: (value) => Math.log2(Math.max(value, 0) + 1),
  COUNTS: (value, librarySize) => Math.log2((value / librarySize) * 1e6 + 1),
};

export interface GeneValues {
  labels: string[];
  /** By sample position; NaN where missing. */
  values: Float64Array;
}

/** A gene's rows, merged and put on the log scale as in an analysis of all samples with plain CPM. */
export function geneValues(
  { valueKind }: Dataset,
  samples: readonly Sample[],
  rows: readonly LabelledRow[],
): GeneValues {
  const stored = rows.map(({ label, values }, position) => ({ labels: [label], position, gene: null, values }));
  const { labels, values } = valueKind === 'COUNTS' ? sumRows(stored) : highestRow(stored, indexes(samples.length));
  return { labels, values: values.map((value, sample) => TO_LOG_SCALE[valueKind](value, samples[sample].total)) };
}

export function formsGroups({ levels, values }: AttributeContent): boolean {
  return levels.length > 1 && levels.length <= Math.min(MOST_GROUPS, values.length / 2);
}

function summarize(level: string, values: Float64Array): GroupExpression {
  const { count, mean, variance } = moments(values);
  const [minimum, lowerQuartile, median, upperQuartile, maximum] = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    sortedQuantile(values, share),
  );
  const standardDeviation = count > 1 ? Math.sqrt(variance) : null;
  return { level, sampleCount: count, mean, standardDeviation, minimum, lowerQuartile, median, upperQuartile, maximum };
}

/** The values within each level that has any. */
export function expressionBy(attribute: AttributeContent, values: Float64Array): AttributeExpression {
  const samplesOf = groupBy(indexes(values.length), (sample) => attribute.values[sample]);
  const groups = attribute.levels.flatMap((level) => {
    const sorted = present(gather(values, samplesOf.get(level)!)).sort();
    return sorted.length > 0 ? summarize(level, sorted) : [];
  });
  return { attribute: attribute.name, groups };
}
