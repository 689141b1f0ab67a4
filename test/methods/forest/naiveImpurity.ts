export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const classWeights = (members) =>
  [0, 1, 2].map((label) => sum(members.filter((member) => member.label === label).map(({ weight }) => weight)));

/** The slow twin: a side's weight times its impurity, straight from the definition. */
function weightedImpurity(members, criterion) {
  const weights = classWeights(members).filter((weight) => weight > 0);
  const shares = weights.map((weight) => weight / sum(weights));
  return (
    sum(weights) * sum(shares.map((share) => (criterion === 'GINI' ? share * (1 - share) : -share * Math.log(share))))
  );
}

export function impurityAfter(members, threshold, { criterion, minSamplesLeaf }) {
  const sides = [members.filter(({ bin }) => bin <= threshold), members.filter(({ bin }) => bin > threshold)];
  if (sides.some((side) => side.length < minSamplesLeaf)) return Infinity;
  return sum(sides.map((side) => weightedImpurity(side, criterion)));
}

export const leastImpurity = (members, thresholds, settings) =>
  Math.min(...[...new Set(thresholds)].map((threshold) => impurityAfter(members, threshold, settings)));

/** `members` as a node of the matrix that has one column for each. */
export const nodeOf = (members, seed = 1) => ({
  samples: Int32Array.from(members.keys()),
  weightOf: Int32Array.from(members, ({ weight }) => weight),
  classWeights: Int32Array.from(classWeights(members)),
  weight: sum(classWeights(members)),
  seed,
});

export const dataOf = (members, genes) => ({
  genes,
  samples: [...Array(sum(classWeights(members))).keys()],
  classOf: members.map(({ label }) => label),
  classCount: 3,
});
