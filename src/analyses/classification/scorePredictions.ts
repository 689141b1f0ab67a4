import type { Performance } from '../../generated/graphql.js';
import { classificationMetrics } from '../../methods/classification/classificationMetrics.js';
import { wilsonInterval } from '../../methods/classification/wilsonInterval.js';

export interface ScoredSample {
  actual: number;
  predicted: number;
  subject: string | number;
}

export function scorePredictions(
  samples: readonly ScoredSample[],
  classNames: readonly string[],
): Omit<Performance, 'rocAreas'> {
  const { classes, ...metrics } = classificationMetrics(
    samples.map(({ actual }) => actual),
    samples.map(({ predicted }) => predicted),
    classNames.length,
  );
  return {
    ...metrics,
    sampleCount: samples.length,
    // Repeats of a fold and samples of one subject are no independent evidence, so each subject counts once.
    accuracyInterval: wilsonInterval(metrics.accuracy, new Set(samples.map(({ subject }) => subject)).size),
    majorityRate: Math.max(...classes.map(({ support }) => support)) / samples.length,
    classes: classes.map((metrics, label) => ({ name: classNames[label], ...metrics })),
  };
}
