import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { biplotPositions } from '../../../src/methods/preclustering/biplotPositions.js';
import { principalComponents } from '../../../src/methods/principalComponents.js';
import { expectClose } from '../mixture/support.js';
import { x } from './example.js';

describe('biplotPositions', () => {
  it('agrees with R in the first two components, however many are kept', () => {
    const positions = biplotPositions(principalComponents(x, { components: 3 }));
    // p <- prcomp(x); s <- p$x[, 1:2]; sqrt(mahalanobis(s, c(0, 0), cov(s)))
    const distances = [0.9748859554245, 0.6662354577725, 1.3568256489749, 1.5050440530386, 1.581010514013];
    expectClose(
      positions.map(({ mahalanobis }) => mahalanobis),
      distances,
    );
    // The positive entries of s %*% t(p$rotation[, 1:2]), largest first.
    expect(positions.map(({ towardColumns }) => towardColumns)).toEqual([[1], [0, 2], [0], [1], [2, 0]]);
  });

  it('works on a single component, and names at most three columns', () => {
    const line = matrixFromRows([1, 0, -1].map((step) => [1, 4, 2, 3, -1].map((slope) => step * slope)));
    const positions = biplotPositions(principalComponents(line, { components: 2 }));
    expectClose(
      positions.map(({ mahalanobis }) => mahalanobis),
      [1, 0, 1],
    );
    expect(positions.map(({ towardColumns }) => towardColumns)).toEqual([[1, 3, 2], [], [4]]);
  });
});
