import fc from 'fast-check';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { GeneScreen, SHORTLIST_LENGTH } from '../../../src/methods/forest/GeneScreen.js';
import { Random } from '../../../src/methods/Random.js';
import { dataOf, leastImpurity, nodeOf } from './naiveImpurity.js';

const range = (length) => [...Array(length).keys()];
const THRESHOLDS = range(16).map((step) => 16 * step + 7);

function screenFor(members, rows, settings) {
  const binned = { sampleCount: members.length, bins: Uint8Array.from(rows.flat()), levels: new Float32Array() };
  return new GeneScreen(binned, dataOf(members, range(rows.length)), { ...PUBLISHED_FOREST, ...settings });
}

describe('GeneScreen', () => {
  // In a light node, the entropy of the node and of its three classes is each rounded to 1/16 bit.
  it.each([
    ['ENTROPY', 9, Math.LN2 / 4],
    ['ENTROPY', 75, Math.LN2 / 4],
    ['ENTROPY', 450, 0.005],
    ['GINI', 9, 1e-5],
    ['GINI', 450, 0.001],
  ])('shortlists the drawn genes that leave the least %s among %i samples', (criterion, size, tolerance) => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 1, max: 4 }), (seed, minSamplesLeaf) => {
        const random = new Random(seed);
        const settings = { criterion, minSamplesLeaf };
        const members = range(size).map(() => ({ label: random.integer(3), weight: 1 + random.integer(3) }));
        const rows = range(70).map(() => members.map(() => random.integer(256)));
        const drawn = random.shuffle(range(70)).slice(0, 20);
        const impurityOf = (gene) =>
          leastImpurity(
            members.map((member, sample) => ({ ...member, bin: rows[gene][sample] })),
            THRESHOLDS,
            settings,
          );
        const impurities = new Map(drawn.map((gene) => [gene, impurityOf(gene)]));
        const least = [...impurities.values()]
          .filter(Number.isFinite)
          .sort((a, b) => a - b)
          .slice(0, SHORTLIST_LENGTH);

        const [shortlist] = screenFor(members, rows, settings).shortlist([nodeOf(members)], () =>
          Int32Array.from(drawn),
        );
        expect(new Set(shortlist).size).toBe(least.length);
        shortlist.forEach((gene, rank) => expect(Math.abs(impurities.get(gene) - least[rank])).toBeLessThan(tolerance));
      }),
      { seed: 1, numRuns: size > 100 ? 3 : 12 },
    );
  });

  const members = range(6).map((sample) => ({ label: sample % 2, weight: 3 }));

  it('leaves out genes whose leaves would hold too few distinct samples', () => {
    const rows = [
      [9, 9, 9, 9, 9, 9],
      [0, 255, 255, 255, 255, 255],
      [0, 0, 255, 255, 255, 255],
    ];
    const screen = screenFor(members, rows, { minSamplesLeaf: 2 });
    expect(screen.shortlist([nodeOf(members)], () => Int32Array.of(0, 1, 2))).toEqual([[2]]);
  });

  it('gives equally good genes an equal chance', () => {
    const screen = screenFor(members, Array(40).fill([0, 255, 0, 255, 0, 255]), { minSamplesLeaf: 1 });
    const random = new Random(1);
    const nodes = range(2000).map(() => nodeOf(members, random.integer(2 ** 31)));
    const wins = Array(40).fill(0);
    for (const [first] of screen.shortlist(nodes, () => Int32Array.from(range(40)))) wins[first]++;
    // R: qchisq(0.999, 39)
    expect(wins.reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0)).toBeLessThan(72.05);
  });
});
