import { associateBiclusters } from '../../../src/methods/associations/associateBiclusters.js';
import { doubledRanks, rankSumTest } from '../../../src/methods/associations/rankSumTest.js';
import { Random } from '../../../src/methods/Random.js';

const upTo = (length: number) => [...Array(length).keys()];
const pOf = ({ log10P }) => 10 ** log10P;
const factor = (levelOf: number[]) => ({ levelOf, isOrdered: false });
const whole = (profile: number[]) => ({ conditions: upTo(profile.length), profile });

describe('rankSumTest', () => {
  it('is Wilcoxon’s exact test in small groups', () => {
    // R: wilcox.test(c(1, 2, 3, 5, 8), c(4, 6, 7, 9, 10, 11))$p.value
    const isSecond = upTo(11).map((at) => Number(![1, 2, 3, 5, 8].includes(at + 1)));
    const result = rankSumTest(doubledRanks(upTo(11)), isSecond, [upTo(11)]);
    expect([pOf(result), result.rises]).toEqual([expect.closeTo(0.0519480519481, 9), true]);
  });

  it('is its normal approximation in large ones, with ties', () => {
    // R: x <- 0:59; wilcox.test((x %/% 4)[x %% 3 == 0 & x < 45], (x %/% 4)[!(x %% 3 == 0 & x < 45)], exact = FALSE, correct = FALSE)
    const ranks = doubledRanks(upTo(60).map((at) => Math.floor(at / 4)));
    const result = rankSumTest(
      ranks,
      upTo(60).map((at) => Number(at % 3 === 0 && at < 45)),
      [upTo(60)],
    );
    expect([pOf(result), result.rises]).toEqual([expect.closeTo(0.0285437716268, 9), false]);
  });

  it('shuffles within strata: eight pairs that all rise are 2 of 2⁸ arrangements', () => {
    const pairs = upTo(8).map((pair) => [2 * pair, 2 * pair + 1]);
    expect(
      pOf(
        rankSumTest(
          doubledRanks(upTo(16)),
          upTo(16).map((at) => at % 2),
          pairs,
        ),
      ),
    ).toBeCloseTo(2 / 256, 12);
  });
});

describe('associateBiclusters', () => {
  it('tells a level, a trend and a choice of samples apart', () => {
    const random = new Random(1);
    const levelOf = upTo(60).map((at) => at % 3);
    const held = upTo(60).filter((at) => levelOf[at] === 1);
    const biclusters = [
      whole(levelOf.map((level) => random.normal() - (level === 2 ? 5 : 0))),
      whole(upTo(60).map((at) => -at + random.normal())),
      { conditions: held, profile: held.map(() => random.normal()) },
    ];
    const found = associateBiclusters(biclusters, [factor(levelOf), { levelOf: upTo(60), isOrdered: true }], upTo(60));
    expect(found).toMatchObject([
      [{ attribute: 0, basis: 'PROFILE', level: 2, rises: false }],
      [{ attribute: 1, basis: 'PROFILE', level: null, rises: false }],
      [{ attribute: 0, basis: 'SAMPLES', level: 1, rises: true }],
    ]);
    // One of the C(60, 20) choices, for two sides and three levels.
    expect(found[2][0].log10P).toBeCloseTo(Math.log10(6 / 4191844505805495), 6);
  });

  it('finds a change within subjects that their differences would hide', () => {
    const [subjectOf, levelOf] = [upTo(24).map((at) => at >> 1), upTo(24).map((at) => at % 2)];
    const biclusters = [whole(upTo(24))];
    expect(associateBiclusters(biclusters, [factor(levelOf)], subjectOf)).toMatchObject([[{ level: 1, rises: true }]]);
    expect(associateBiclusters(biclusters, [factor(levelOf)], upTo(24))).toEqual([[]]);
  });

  it('holds its error rate when subjects differ and levels are rare, where ignoring subjects does not', () => {
    const subjectOf = upTo(72).map((at) => Math.floor(at / 4));
    const falseRuns = (units: number[]) =>
      upTo(40).filter((seed) => {
        const random = new Random(seed);
        const levels = random.shuffle(upTo(18).map((subject) => (subject < 3 ? 2 : subject % 2)));
        const biclusters = upTo(4).map(() => {
          const own = upTo(18).map(() => random.normal());
          const conditions = upTo(72).filter((at) => own[subjectOf[at]] > -0.7);
          return { conditions, profile: conditions.map((at) => own[subjectOf[at]] + 0.2 * random.normal()) };
        });
        return associateBiclusters(biclusters, [factor(subjectOf.map((own) => levels[own]))], units).flat().length > 0;
      }).length;
    expect(falseRuns(subjectOf)).toBeLessThanOrEqual(4);
    expect(falseRuns(upTo(72))).toBeGreaterThan(30);
  });
});
