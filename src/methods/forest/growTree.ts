import { Random } from '../Random.js';
import type { BinnedGenes } from './binGenes.js';
import { LEAF, type TrainingData, type Tree } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import { CONSTANT, SplitScorer, UNSPLITTABLE } from './SplitScorer.js';

/** One classification tree of a random forest (Breiman 2001), with scikit-learn's stopping rules. */
export function growTree(
  binned: BinnedGenes,
  data: TrainingData,
  { settings, seed }: { settings: ForestSettings; seed: number },
): Tree {
  const random = new Random(seed);
  const weightOf = new Int32Array(binned.sampleCount);
  for (const sample of data.samples) {
    weightOf[settings.bootstrap ? data.samples[random.integer(data.samples.length)] : sample]++;
  }
  const scorer = new SplitScorer(binned, data, settings);
  const genePool = Int32Array.from(data.genes);
  const genesPerNode = Math.max(1, Math.floor(settings.maxFeatures * genePool.length));
  const leastSize = Math.max(settings.minSamplesSplit, 2 * settings.minSamplesLeaf);

  const nodes: { gene: number; threshold: number; left: number; right: number; weight: number }[] = [];
  const probabilities: number[] = [];
  const classWeights = new Int32Array(data.classCount);

  function grow(samples: Int32Array, depth: number): number {
    const node = { gene: LEAF, threshold: 0, left: 0, right: 0, weight: 0 };
    const index = nodes.push(node) - 1;
    classWeights.fill(0);
    for (const sample of samples) {
      classWeights[data.classOf[sample]] += weightOf[sample];
      node.weight += weightOf[sample];
    }
    for (const weight of classWeights) probabilities.push(weight / node.weight);
    if (depth >= settings.maxDepth || samples.length < leastSize || classWeights.includes(node.weight)) return index;

    scorer.enterNode(samples, weightOf, classWeights);
    node.gene = chooseGene(scorer, genePool, genesPerNode, random);
    if (node.gene === LEAF) return index;

    node.threshold = scorer.threshold(node.gene);
    const goesLeft = (sample: number): boolean =>
      binned.bins[node.gene * binned.sampleCount + sample] <= node.threshold;
    node.left = grow(samples.filter(goesLeft), depth + 1);
    node.right = grow(
      samples.filter((sample) => !goesLeft(sample)),
      depth + 1,
    );
    return index;
  }

  grow(
    Int32Array.from(data.samples).filter((sample) => weightOf[sample] > 0),
    0,
  );
  return {
    gene: Int32Array.from(nodes, (node) => node.gene),
    threshold: Uint8Array.from(nodes, (node) => node.threshold),
    left: Int32Array.from(nodes, (node) => node.left),
    right: Int32Array.from(nodes, (node) => node.right),
    weight: Int32Array.from(nodes, (node) => node.weight),
    probabilities: Float64Array.from(probabilities),
  };
}

/** The best of `count` genes drawn without replacement. As in scikit-learn, drawing goes on while all are constant. */
function chooseGene(scorer: SplitScorer, pool: Int32Array, count: number, random: Random): number {
  let bestGene = LEAF;
  let bestScore = CONSTANT;
  for (let drawn = 0; drawn < pool.length && (drawn < count || bestScore === CONSTANT); drawn++) {
    const position = drawn + random.integer(pool.length - drawn);
    const gene = pool[position];
    pool[position] = pool[drawn];
    pool[drawn] = gene;
    const score = scorer.score(gene);
    if (score > bestScore) {
      bestScore = score;
      bestGene = gene;
    }
  }
  return bestScore > UNSPLITTABLE ? bestGene : LEAF;
}
