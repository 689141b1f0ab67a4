import { zeros } from '../../base/collections.js';
import { deriveSeed, Random } from '../Random.js';
import { declareSize } from '../sharedMemory.js';
import type { BinnedGenes } from './BinnedGenes.js';
import { LEAF, type TrainingData, type Tree } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import type { GrowingNode } from './GrowingNode.js';
import { type Split, SplitFinder } from './SplitFinder.js';

export interface GrowingOptions {
  readonly settings: ForestSettings;
  /** The forest's seed. */
  readonly seed: number;
  readonly from: number;
  readonly to: number;
  readonly onProgress?: (fraction: number) => void;
}

/** Trees that grow together share each pass over the bins. More than this many would gain little, and cost memory. */
const MOST_TREES_TOGETHER = 25;

/**
 * Trees `from` … `to` − 1 of a random forest (Breiman 2001), with scikit-learn's stopping rules. A tree depends on the
 * seed and its own index alone, however the forest is divided among calls.
 */
export function growTrees(
  binned: BinnedGenes,
  data: TrainingData,
  { settings, seed, from, to, onProgress }: GrowingOptions,
): Tree[] {
  for (const { buffer } of [binned.bins, binned.levels]) declareSize(buffer);
  const finder = new SplitFinder(binned, data, settings);
  const leastSize = Math.max(settings.minSamplesSplit, 2 * settings.minSamplesLeaf);
  const canSplit = ({ samples, classWeights, weight }: GrowingNode): boolean =>
    samples.length >= leastSize && !classWeights.includes(weight);

  const trees: Tree[] = [];
  for (let batches = Math.ceil((to - from) / MOST_TREES_TOGETHER); batches > 0; batches--) {
    const first = from + trees.length;
    const roots = Array.from({ length: Math.ceil((to - first) / batches) }, (_, index) =>
      createRoot(binned, data, { bootstrap: settings.bootstrap, seed: deriveSeed(seed, 'tree', first + index) }),
    );
    let level = roots.filter(canSplit);
    for (let depth = 0; depth < settings.maxDepth && level.length > 0; depth++) {
      const splits = finder.findSplits(level);
      level = level.flatMap((node, index) => divide(node, splits[index], binned, data)).filter(canSplit);
    }
    trees.push(...roots.map(flatten));
    onProgress?.(trees.length / (to - from));
  }
  return trees;
}

function createRoot(
  { sampleCount }: BinnedGenes,
  data: TrainingData,
  { bootstrap, seed }: { bootstrap: boolean; seed: number },
): GrowingNode {
  const { samples } = data;
  const random = new Random(seed);
  const weightOf = zeros(sampleCount);
  for (const sample of samples) weightOf[bootstrap ? samples[random.integer(samples.length)] : sample]++;
  const drawn = samples.filter((sample) => weightOf[sample] > 0);
  return createNode(drawn, weightOf, data, deriveSeed(seed, 'root'));
}

function createNode(samples: number[], weightOf: readonly number[], data: TrainingData, seed: number): GrowingNode {
  const classWeights = zeros(data.classCount);
  let weight = 0;
  for (const sample of samples) {
    classWeights[data.classOf[sample]] += weightOf[sample];
    weight += weightOf[sample];
  }
  return { samples, weightOf, classWeights, weight, seed, split: undefined };
}

/** Gives the node its children, and returns them. */
function divide(node: GrowingNode, split: Split | undefined, binned: BinnedGenes, data: TrainingData): GrowingNode[] {
  if (!split) return [];
  const [{ samples, weightOf, seed }, { gene, threshold }] = [node, split];
  const row = gene * binned.sampleCount;
  const [lower, upper]: number[][] = [[], []];
  for (const sample of samples) (binned.bins[row + sample] > threshold ? upper : lower).push(sample);
  const left = createNode(lower, weightOf, data, deriveSeed(seed, 'left'));
  const right = createNode(upper, weightOf, data, deriveSeed(seed, 'right'));
  node.split = { gene, threshold, left, right };
  return [left, right];
}

/** Numbers the nodes depth first, left before right. */
function flatten(root: GrowingNode): Tree {
  const count = countNodes(root);
  const classCount = root.classWeights.length;
  const tree = {
    gene: new Int32Array(count),
    threshold: new Uint8Array(count),
    left: new Int32Array(count),
    right: new Int32Array(count),
    weight: new Int32Array(count),
    probabilities: new Float64Array(count * classCount),
  };
  /** Gives the next number that is free. */
  function write({ split, classWeights, weight }: GrowingNode, index: number): number {
    tree.gene[index] = split?.gene ?? LEAF;
    tree.weight[index] = weight;
    for (let label = 0; label < classCount; label++)
      tree.probabilities[index * classCount + label] = classWeights[label] / weight;
    if (!split) return index + 1;
    tree.threshold[index] = split.threshold;
    tree.left[index] = index + 1;
    tree.right[index] = write(split.left, index + 1);
    return write(split.right, tree.right[index]);
  }
  write(root, 0);
  return tree;
}

function countNodes({ split }: GrowingNode): number {
  return split ? 1 + countNodes(split.left) + countNodes(split.right) : 1;
}
