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
  const weightOf = new Int32Array(sampleCount);
  for (const sample of samples) weightOf[bootstrap ? samples[random.integer(samples.length)] : sample]++;
  const drawn = new Int32Array(samples.filter((sample) => weightOf[sample] > 0));
  return createNode(drawn, weightOf, data, deriveSeed(seed, 'root'));
}

function createNode(samples: Int32Array, weightOf: Int32Array, data: TrainingData, seed: number): GrowingNode {
  const classWeights = new Int32Array(data.classCount);
  let weight = 0;
  for (const sample of samples) {
    classWeights[data.classOf[sample]] += weightOf[sample];
    weight += weightOf[sample];
  }
  return { samples, weightOf, classWeights, weight, seed, split: undefined };
}

/** Gives the node its children, and returns them. They share its `samples`, reordered in place. */
function divide(node: GrowingNode, split: Split | undefined, binned: BinnedGenes, data: TrainingData): GrowingNode[] {
  if (!split) return [];
  const { samples, weightOf, seed } = node;
  const row = split.gene * binned.sampleCount;
  let leftSize = 0;
  for (let member = 0; member < samples.length; member++) {
    const sample = samples[member];
    if (binned.bins[row + sample] > split.threshold) continue;
    samples[member] = samples[leftSize];
    samples[leftSize++] = sample;
  }
  const left = createNode(samples.subarray(0, leftSize), weightOf, data, deriveSeed(seed, 'left'));
  const right = createNode(samples.subarray(leftSize), weightOf, data, deriveSeed(seed, 'right'));
  node.split = { ...split, left, right };
  return [left, right];
}

/** Numbers the nodes depth first, left before right. */
function flatten(root: GrowingNode): Tree {
  const nodes: GrowingNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    if (node.split) waiting.push(node.split.right, node.split.left);
  }
  const indexOf = new Map(nodes.map((node, index) => [node, index]));
  const classCount = root.classWeights.length;
  const probabilities = new Float64Array(nodes.length * classCount);
  nodes.forEach(({ classWeights, weight }, index) => {
    for (let label = 0; label < classCount; label++)
      probabilities[index * classCount + label] = classWeights[label] / weight;
  });
  return {
    gene: Int32Array.from(nodes, ({ split }) => split?.gene ?? LEAF),
    threshold: Uint8Array.from(nodes, ({ split }) => split?.threshold ?? 0),
    left: Int32Array.from(nodes, ({ split }) => (split ? indexOf.get(split.left)! : 0)),
    right: Int32Array.from(nodes, ({ split }) => (split ? indexOf.get(split.right)! : 0)),
    weight: Int32Array.from(nodes, ({ weight }) => weight),
    probabilities,
  };
}
