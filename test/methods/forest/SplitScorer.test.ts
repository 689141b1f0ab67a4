import fc from 'fast-check';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { CONSTANT, SplitScorer, UNSPLITTABLE } from '../../../src/methods/forest/SplitScorer.js';

const CLASS_COUNT = 3;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const classWeights = (members) =>
  [0, 1, 2].map((label) => sum(members.filter((member) => member.label === label).map(({ weight }) => weight)));

/** The slow twin: a side's weight times its impurity, straight from the definition. */
function weightedImpurity(members, criterion) {
  const weights = classWeights(members).filter((weight) => weight > 0);
  const shares = weights.map((weight) => weight / sum(weights));
  return (
    sum(weights) * sum(shares.map((share) => (criterion === 'GINI' ? share * (1 - share) : -share * Math.log(share))))
  );
}

function impurityAfter(members, threshold, { criterion, minSamplesLeaf }) {
  const sides = [members.filter(({ bin }) => bin <= threshold), members.filter(({ bin }) => bin > threshold)];
  if (sides.some((side) => side.length < minSamplesLeaf)) return Infinity;
  return sum(sides.map((side) => weightedImpurity(side, criterion)));
}

const leastImpurity = (members, thresholds, settings) =>
  Math.min(...[...new Set(thresholds)].map((threshold) => impurityAfter(members, threshold, settings)));

function scorerFor(members, settings) {
  const weights = classWeights(members);
  const bins = Uint8Array.from(members, ({ bin }) => bin);
  const scorer = new SplitScorer(
    { sampleCount: members.length, bins, levels: Float32Array.from(Array(256).keys()) },
    {
      genes: [0],
      samples: [...Array(sum(weights)).keys()],
      classOf: members.map(({ label }) => label),
      classCount: CLASS_COUNT,
    },
    { ...PUBLISHED_FOREST, ...settings },
  );
  scorer.enterNode(
    Int32Array.from(members.keys()),
    Int32Array.from(members, ({ weight }) => weight),
    Int32Array.from(weights),
  );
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
  it.each([
    ['a small node by all thresholds', nodes(16, 40), ({ bin }) => bin],
    ['a large node by every eighth threshold', nodes(70, 100), ({ bin }) => bin | 7],
  ])('scores %s, and then picks the best of all', (_, anyNode, thresholdAfter) => {
    fc.assert(
      fc.property(anyNode, anySettings, (members, settings) => {
        const scorer = scorerFor(members, settings);
        const expected = leastImpurity(members, members.map(thresholdAfter), settings);
        const score = scorer.score(0);
        expect(impurityOf(score, members, settings)).toBeCloseTo(expected, 7);
        expect(impurityAfter(members, scorer.threshold(0), settings)).toBeCloseTo(
          leastImpurity(
            members,
            members.map(({ bin }) => bin),
            settings,
          ),
          7,
        );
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

  it('splits a large node whose bins a histogram would merge', () => {
    expect(scorerFor(twoBins(200, 100, 1), {}).score(0)).toBe(0);
  });

  it('splits a node too heavy for a histogram', () => {
    expect(scorerFor(twoBins(200, 100, 255, 400), { criterion: 'GINI' }).score(0)).toBe(80_000);
  });

  it.each([10, 200])('tells a constant gene from one whose leaves would be too small, among %i samples', (size) => {
    expect(scorerFor(twoBins(size, 5, 0), {}).score(0)).toBe(CONSTANT);
    expect(scorerFor(twoBins(size, 3, 255, 2), { minSamplesLeaf: 4 }).score(0)).toBe(UNSPLITTABLE);
  });
});
