import { allocateBins } from '../../../src/methods/forest/BinnedGenes.js';
import { createBinner } from '../../../src/methods/forest/createBinner.js';
import { LEAF } from '../../../src/methods/forest/Forest.js';
import { PUBLISHED_FOREST } from '../../../src/methods/forest/ForestSettings.js';
import { growTrees } from '../../../src/methods/forest/growTrees.js';
import { Random } from '../../../src/methods/Random.js';
import { impurityAfter, leastImpurity } from './naiveImpurity.js';

const range = (length) => [...Array(length).keys()];
const samples = range(101);
const classOf = samples.map((sample) => sample % 3);
const random = new Random(1);
const rows = range(50).map(() => {
  const shifts = range(3).map(() => random.uniform());
  return Float64Array.from(classOf, (label) => shifts[label] + random.uniform());
});

function grow(settings, { from = 0, to = 1, slots = range(rows.length) } = {}) {
  const binned = allocateBins(200, samples.length);
  const binGene = createBinner(binned, samples);
  rows.forEach((values, gene) => binGene(slots[gene], values));
  const options = { settings: { ...PUBLISHED_FOREST, maxFeatures: 0.5, ...settings }, seed: 1, from, to };
  return { binned, trees: growTrees(binned, { genes: slots, samples, classOf, classCount: 3 }, options) };
}

describe.each(['ENTROPY', 'GINI'])('growTrees by %s', (criterion) => {
  it('grows the same trees however the forest is divided', () => {
    const parts = [
      [0, 1],
      [1, 1],
      [1, 8],
      [8, 30],
    ].flatMap(([from, to]) => grow({ criterion }, { from, to }).trees);
    expect(parts).toEqual(grow({ criterion }, { to: 30 }).trees);
  });

  it('grows the same trees whichever slots hold the genes', () => {
    const slots = new Random(2).shuffle(range(200)).slice(0, rows.length);
    const moved = grow({ criterion }, { to: 3 }).trees.map((tree) => ({
      ...tree,
      gene: tree.gene.map((gene) => (gene === LEAF ? LEAF : slots[gene])),
    }));
    expect(grow({ criterion }, { to: 3, slots }).trees).toEqual(moved);
  });

  it('finds the root that trying every threshold of every gene finds', () => {
    const settings = { criterion, maxFeatures: 1, bootstrap: false, minSamplesLeaf: 4 };
    const { binned, trees } = grow(settings);
    const binsOf = (gene) => samples.map((sample) => binned.bins[gene * samples.length + sample]);
    const membersOf = (gene) => binsOf(gene).map((bin, sample) => ({ bin, label: classOf[sample], weight: 1 }));
    const least = Math.min(...rows.map((_, gene) => leastImpurity(membersOf(gene), binsOf(gene), settings)));
    expect(impurityAfter(membersOf(trees[0].gene[0]), trees[0].threshold[0], settings)).toBeCloseTo(least, 9);
  });
});
