import fc from 'fast-check';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { CONSTANT, SplitScorer, UNSPLITTABLE } from '../../../src/methods/forest/SplitScorer.js';
import { classWeights, dataOf, impurityAfter, leastImpurity, nodeOf, sum } from './naiveImpurity.js';

const CLASS_COUNT = 3;

function scorerFor(members, settings) {
  const bins = Uint8Array.from(members, ({ bin }) => bin);
  const scorer = new SplitScorer(
    { sampleCount: members.length, bins, levels: Float32Array.from(Array(256).keys()) },
    dataOf(members, [0]),
    { ...PUBLISHED_FOREST, ...settings },
  );
  scorer.enterNode(nodeOf(members));
  return scorer;
}

/** A Gini score is the node's weight less the impurity; an entropy score is the impurity negated. */
const impurityOf = (score, members, { criterion }) => (criterion === 'GINI' ? sum(classWeights(members)) : 0) - score;

const nodes = (minLength, maxLength) =>
  fc.array(fc.record({ bin: fc.nat(255), label: fc.nat(CLASS_COUNT - 1), weight: fc.integer({ min: 1, max: 4 }) }), {
    minLength,
    maxLength,
    size: 'max',
  });
const anySettings = fc.record({
  criterion: fc.constantFrom('GINI', 'ENTROPY'),
  minSamplesLeaf: fc.integer({ min: 1, max: 4 }),
});

describe('SplitScorer', () => {
  it('scores a gene by the best of all thresholds', () => {
    fc.assert(
      fc.property(nodes(16, 100), anySettings, (members, settings) => {
        const scorer = scorerFor(members, settings);
        const expected = leastImpurity(
          members,
          members.map(({ bin }) => bin),
          settings,
        );
        const score = scorer.score(0);
        expect(impurityOf(score, members, settings)).toBeCloseTo(expected, 7);
        expect(impurityAfter(members, scorer.threshold(0), settings)).toBeCloseTo(expected, 7);
        expect(scorer.score(0)).toBe(score);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  const twoBins = (size, inUpper, upper, weight = 1) =>
    Array.from({ length: size }, (_, index) => ({
      bin: index < inUpper ? upper : 0,
      label: +(index < inUpper),
      weight,
    }));

  it.each([10, 200])('tells a constant gene from one whose leaves would be too small, among %i samples', (size) => {
    expect(scorerFor(twoBins(size, 5, 0), {}).score(0)).toBe(CONSTANT);
    expect(scorerFor(twoBins(size, 3, 255, 2), { minSamplesLeaf: 4 }).score(0)).toBe(UNSPLITTABLE);
  });
});
