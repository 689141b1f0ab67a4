import { combineFindings } from '../../../src/methods/comparison/combineFindings.js';
import { normalScore } from '../../../src/methods/comparison/normalScore.js';
import { Random } from '../../../src/methods/Random.js';
import { normalTail } from '../../../src/methods/statistics/tails.js';
import { expectRelative, range } from '../statistics/expectations.js';

const findings = (scores, studies = range(scores.length)) =>
  scores.map((z, index) => ({ study: studies[index], z, log10P: normalTail(z), effect: { estimate: z, variance: 1 } }));
const combine = (own, twoSided = true) => combineFindings([own], { twoSided })[0];
const rejectedShare = (family, name) =>
  combineFindings(family, { twoSided: true }).filter((own) => own[name].log10P < Math.log10(0.05)).length /
  family.length;

test('the combined p is SciPy’s', () => {
  // scipy.stats.combine_pvalues([0.1, 0.05, 0.02, 0.3], method="stouffer")
  const { combined } = combine(findings([0.1, 0.05, 0.02, 0.3].map((p) => normalScore(Math.log10(p)))), false);
  expectRelative(combined.z, 2.7522773079179688, 1e-12);
  expectRelative(10 ** combined.log10P, 0.002959119121390728, 1e-12);
});

test('evidence far below the smallest double stays finite and keeps its order', () => {
  const [weaker, stronger] = [60, 61].map((z) => combine(findings([z, 50])).combined.log10P);
  expect(stronger).toBeLessThan(weaker);
  expect(weaker).toBeLessThan(-1000);
  expect(stronger).toBeGreaterThan(-Infinity);
});

test('two studies replicate at the larger of their p-values, and never in opposite directions', () => {
  expect(combine(findings([-40, -3])).replication).toMatchObject({
    up: false,
    log10P: expect.closeTo(Math.log10(0.0026998), 4),
  });
  expect(combine(findings([9, -9])).replication.log10P).toBe(0);
});

test.each([2, 3, 20])('one very strong study among %i replicates no more often than the level', (count) => {
  const random = new Random(count);
  const family = range(3000).map(() => findings([30, ...range(count - 1).map(() => random.normal())]));
  expect(rejectedShare(family, 'replication')).toBeLessThan(0.05);
  expect(rejectedShare(family, 'combined')).toBe(1);
});

test('a study that is entered three times counts once', () => {
  const once = combine(findings([2, 0.5]));
  const thrice = combine(findings([2, 2, 2, 0.5], [0, 0, 0, 1]));
  expect([thrice.combined, thrice.pooled]).toEqual([once.combined, once.pooled]);
  expect(thrice.replication.log10P).toBe(once.replication.log10P);
  expect(combine(findings([9, 9], [0, 0]))).toMatchObject({ combined: { z: 9 }, replication: null, pooled: null });
});

test('what one contrast tested is not combined, and does not enter the correction', () => {
  const [single, double] = combineFindings([findings([5]), findings([2, 2])], { twoSided: true });
  expect(single).toEqual({ combined: null, replication: null, pooled: null, leaveOneOut: null });
  expect(double.combined.adjusted).toBe(10 ** double.combined.log10P);
});
