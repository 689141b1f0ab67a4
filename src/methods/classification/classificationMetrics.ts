export interface ClassMetrics {
  /** The samples that truly belong to the class. */
  readonly support: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface ClassificationMetrics {
  readonly accuracy: number;
  /** The mean recall of the classes that have samples. */
  readonly balancedAccuracy: number;
  /** The classes' F1, weighted by support. */
  readonly weightedF1: number;
  readonly classes: ClassMetrics[];
  /** Actual × predicted. */
  readonly confusion: number[][];
}

/** Accuracy, precision, recall and F1 as scikit-learn defines them, with 0 for a ratio that is undefined. */
export function classificationMetrics(
  actual: ArrayLike<number>,
  predicted: ArrayLike<number>,
  classCount: number,
): ClassificationMetrics {
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  for (let sample = 0; sample < actual.length; sample++) confusion[actual[sample]][predicted[sample]]++;

  const classes = confusion.map((row, label) => {
    const hits = row[label];
    const support = sum(row);
    const calls = sum(confusion.map((other) => other[label]));
    return {
      support,
      precision: ratio(hits, calls),
      recall: ratio(hits, support),
      f1: ratio(2 * hits, support + calls),
    };
  });
  const present = classes.filter(({ support }) => support > 0);
  return {
    accuracy: ratio(sum(confusion.map((row, label) => row[label])), actual.length),
    balancedAccuracy: ratio(sum(present.map(({ recall }) => recall)), present.length),
    weightedF1: ratio(sum(present.map(({ f1, support }) => f1 * support)), actual.length),
    classes,
    confusion,
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
