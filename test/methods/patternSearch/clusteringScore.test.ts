import { clusteringScore } from '../../support/clusteringScore.js';

const block = (...genes: number[]) => ({ genes, conditions: [0, 1] });

describe('clusteringScore', () => {
  it('takes the best matching, where a greedy one would share 3 genes', () => {
    expect(clusteringScore([block(0, 1, 2, 3, 4), block(0, 1)], [block(0, 1, 2), block(3, 4)])).toBe(4 / 7);
  });

  it('counts a duplicate and a miss against the result', () => {
    expect(clusteringScore([block(0, 1), block(0, 1)], [block(0, 1)])).toBe(0.5);
    expect(clusteringScore([], [block(0, 1)])).toBe(0);
  });
});
