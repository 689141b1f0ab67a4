import { groupBy, indexes, sum } from '../../base/collections.js';
import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import { stratifiedExact } from '../statistics/stratifiedExact.js';
import { AttributeUnits, type ColumnAttribute } from './AttributeUnits.js';
import { doubledRanks, rankSumTest, type SidedTest, twoSided } from './rankSumTest.js';

/** A level, and each side of a bicluster's border, needs so many units to be tested. */
const FEWEST_UNITS = 3;
const REPORTED_LOG10_Q = Math.log10(0.05);

export interface ProfiledBicluster {
  readonly conditions: readonly number[];
  /** By position among the conditions. */
  readonly profile: ArrayLike<number>;
}

interface LevelTest extends SidedTest {
  /** The level that differs most from the rest; null for a trend. */
  readonly level: number | null;
}

export interface FoundAssociation extends LevelTest {
  readonly attribute: number;
  /** What goes with the attribute: the profile over the bicluster's samples, or which samples it has. */
  readonly basis: 'PROFILE' | 'SAMPLES';
  /** log10 of Benjamini and Hochberg's adjusted p, over all tests of all biclusters. */
  readonly log10Q: number;
}

/** For each bicluster, the attributes that go with it beyond chance, each by its better test; the clearest first. */
export function associateBiclusters(
  biclusters: readonly ProfiledBicluster[],
  attributes: readonly ColumnAttribute[],
  subjectOf: readonly number[],
): FoundAssociation[][] {
  const tests = attributes.flatMap((own, attribute) => {
    const all = new AttributeUnits(own, subjectOf, indexes(subjectOf.length));
    const isTrend = own.isOrdered && new Set(all.levels).size > 2;
    return biclusters.flatMap(({ conditions, profile }, bicluster) => {
      const units = conditions.length === subjectOf.length ? all : new AttributeUnits(own, subjectOf, conditions);
      const byBasis = [
        ['PROFILE', testProfile(units, profile, isTrend)],
        ['SAMPLES', testSamples(all, isAmong(conditions, subjectOf.length), isTrend)],
      ] as const;
      return byBasis.flatMap(([basis, test]) => (test ? { ...test, basis, attribute, bicluster } : []));
    });
  });
  const adjusted = benjaminiHochberg(tests.map(({ log10P }) => log10P));
  const clear = tests
    .map((test, at) => ({ ...test, log10Q: adjusted[at] }))
    .filter(({ log10Q }) => log10Q < REPORTED_LOG10_Q)
    .sort((first, second) => first.log10P - second.log10P);
  const byBicluster = groupBy(clear, ({ bicluster }) => bicluster);
  return biclusters.map((_, bicluster) =>
    [...groupBy(byBicluster.get(bicluster) ?? [], ({ attribute }) => attribute).values()].map(([best]) => best),
  );
}

function isAmong(conditions: readonly number[], count: number): Uint8Array {
  const marks = new Uint8Array(count);
  for (const condition of conditions) marks[condition] = 1;
  return marks;
}

function testProfile(units: AttributeUnits, profile: ArrayLike<number>, isTrend: boolean): LevelTest | null {
  const ranks = doubledRanks(units.means(profile));
  return isTrend ? testTrend(units, ranks) : testLevels(units, (has) => rankSumTest(ranks, has, units.strata));
}

/** Levels are counted exactly, since a few samples of a rare level would mislead any approximation. */
function testSamples(units: AttributeUnits, isMember: Uint8Array, isTrend: boolean): LevelTest | null {
  const isIn = units.means(isMember).map((share) => Number(share > 0.5));
  if (Math.min(sum(isIn), isIn.length - sum(isIn)) < FEWEST_UNITS) return null;
  if (isTrend) return withoutLevel(rankSumTest(doubledRanks(units.levels), isIn, units.strata));
  return testLevels(units, (has) => {
    const count = (marks: number[], own: number[]): number => sum(own.map((unit) => marks[unit]));
    const strata = units.strata.map((own) => ({
      size: own.length,
      selected: count(isIn, own),
      annotated: count(has, own),
    }));
    const hits = sum(has.map((mark, unit) => mark * isIn[unit]));
    const outside = strata.map((stratum) => ({ ...stratum, selected: stratum.size - stratum.selected }));
    const [more, fewer] = [stratifiedExact(strata, hits), stratifiedExact(outside, sum(has) - hits)];
    return { rises: more < fewer, log10P: twoSided(Math.min(more, fewer)) };
  });
}

function testTrend({ levels, strata }: AttributeUnits, ranks: number[]): LevelTest | null {
  return withoutLevel(rankSumTest(ranks, doubledRanks(levels), strata));
}

function withoutLevel(test: SidedTest | null): LevelTest | null {
  return test && { ...test, level: null };
}

/** Each level against the rest, with Bonferroni's correction. Two levels make one test, named for the higher. */
function testLevels({ levels }: AttributeUnits, test: (has: number[]) => SidedTest | null): LevelTest | null {
  const groups = groupBy(levels, (level) => level);
  const tested = [...groups].flatMap(([level, { length }]) =>
    Math.min(length, levels.length - length) < FEWEST_UNITS ? [] : level,
  );
  const results = tested.slice(0, groups.size === 2 ? 1 : undefined).flatMap((level) => {
    const result = test(levels.map((own) => Number(own === level)));
    return result ? { ...result, level } : [];
  });
  if (results.length === 0) return null;
  const best = results.reduce((least, result) => (result.log10P < least.log10P ? result : least));
  if (groups.size === 2) return best.rises ? best : { ...best, level: tested[1], rises: true };
  return { ...best, log10P: Math.min(0, best.log10P + Math.log10(results.length)) };
}
