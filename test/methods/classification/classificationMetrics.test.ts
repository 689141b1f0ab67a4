import { classificationMetrics } from '../../../src/methods/classification/classificationMetrics.js';
import { mostProbableClasses } from '../../../src/methods/classification/mostProbableClasses.js';
import { wilsonInterval } from '../../../src/methods/classification/wilsonInterval.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';

const near = (value) => expect.closeTo(value, 14);

describe('classificationMetrics', () => {
  it('agrees with scikit-learn, also on classes that are never predicted or never occur', () => {
    // precision_recall_fscore_support(zero_division=0), balanced_accuracy_score, f1_score(average='weighted')
    expect(classificationMetrics([0, 0, 0, 0, 1, 1, 1, 2, 2, 0], [0, 0, 1, 3, 1, 1, 0, 1, 0, 0], 5)).toEqual({
      accuracy: 0.5,
      balancedAccuracy: near(0.4222222222222222),
      weightedF1: near(0.4714285714285714),
      classes: [
        { support: 5, precision: 0.6, recall: 0.6, f1: 0.6 },
        { support: 3, precision: 0.5, recall: 2 / 3, f1: 4 / 7 },
        { support: 2, precision: 0, recall: 0, f1: 0 },
        { support: 0, precision: 0, recall: 0, f1: 0 },
        { support: 0, precision: 0, recall: 0, f1: 0 },
      ],
      confusion: [
        [3, 1, 0, 1, 0],
        [1, 2, 0, 0, 0],
        [1, 1, 0, 0, 0],
        [0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0],
      ],
    });
  });
});

describe('wilsonInterval', () => {
  // scipy.stats.binomtest(hits, count).proportion_ci(method='wilson')
  it.each([
    [75, 82, near(0.8341245443721832), near(0.9580334750067581)],
    [1, 3, near(0.06149194472039626), near(0.7923403991979523)],
    [0, 10, 0, near(0.27753279986288926)],
    [10, 10, near(0.7224672001371109), 1],
  ])('agrees with SciPy on %i of %i', (hits, count, lower, upper) => {
    expect(wilsonInterval(hits / count, count)).toEqual({ lower, upper });
  });
});

describe('mostProbableClasses', () => {
  it('gives a tie to the first class', () => {
    expect(
      mostProbableClasses(
        matrixFromRows([
          [0.1, 0.2, 0.7],
          [0.2, 0.4, 0.4],
        ]),
      ),
    ).toEqual([2, 1]);
  });
});
