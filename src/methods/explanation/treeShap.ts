import { type Forest, LEAF, type Tree } from '../forest/Forest.js';
import { gaussLegendre } from './gaussLegendre.js';

export interface Explainer {
  /** The genes that the forest splits on, ascending. All others have the value 0. */
  genes: number[];
  /** By class: the probability when no gene is known. */
  baseValues: Float64Array;
  /** Genes × classes: what each gene adds to the base values for one sample. Asks once for the bin of each gene. */
  explain(binOfGene: (gene: number) => number): Float64Array;
}

interface IndexedTree extends Tree {
  /** By node: the place of its gene in `Explainer.genes`, or `LEAF`. */
  readonly row: Int32Array;
  /** The classes present in each node, which are few in most: `labels` from `labelStarts[node]` to the next start. */
  readonly labels: Int32Array;
  readonly labelStarts: Int32Array;
}

/**
 * Path-dependent TreeSHAP (Lundberg et al. 2020): the Shapley values of the class probabilities, where a split on an
 * unknown gene averages its two sides by their training weights.
 */
export function createExplainer({ trees, classCount }: Forest): Explainer {
  const genes = [...new Set(trees.flatMap((tree) => [...tree.gene]))].filter((gene) => gene !== LEAF);
  genes.sort((first, second) => first - second);
  const rowOfGene = new Map(genes.map((gene, row) => [gene, row]));
  const indexed = trees.map((tree) => indexTree(tree, rowOfGene, classCount));
  const depth = trees.reduce((deepest, tree) => Math.max(deepest, depthBelow(tree, 0)), 0);
  const walk = new ShapleyWalk({ geneCount: genes.length, classCount, depth });

  return {
    genes,
    baseValues: Float64Array.from(
      { length: classCount },
      (_, label) => trees.reduce((sum, tree) => sum + tree.probabilities[label], 0) / trees.length,
    ),
    explain: (binOfGene) => walk.explain(indexed, Uint8Array.from(genes.map((gene) => binOfGene(gene)))),
  };
}

function depthBelow(tree: Tree, node: number): number {
  if (tree.gene[node] === LEAF) return 0;
  return 1 + Math.max(depthBelow(tree, tree.left[node]), depthBelow(tree, tree.right[node]));
}

function indexTree(tree: Tree, rowOfGene: Map<number, number>, classCount: number): IndexedTree {
  const { gene, threshold, left, right, weight, probabilities } = tree;
  const labels: number[] = [];
  const labelStarts = new Int32Array(gene.length + 1);
  for (let node = 0; node < gene.length; node++) {
    for (let label = 0; label < classCount; label++) {
      if (probabilities[node * classCount + label] > 0) labels.push(label);
    }
    labelStarts[node + 1] = labels.length;
  }
  const row = gene.map((tested) => rowOfGene.get(tested) ?? LEAF);
  return { gene, threshold, left, right, weight, probabilities, row, labels: Int32Array.from(labels), labelStarts };
}

/**
 * On the path to a leaf, let z be the share of the training weight that passes a gene's splits, and o be 1 if the
 * sample passes them all, else 0. If each gene is known with probability t, the leaf is reached with probability
 * R(t) = ∏ (o·t + z·(1 − t)), and a gene's Shapley value is the sum over leaves of the leaf's value times
 * ∫₀¹ R(t) · (o − z) / (o·t + z·(1 − t)) dt (Owen 1972). The integrand is a polynomial of degree below the depth, so a
 * Gauss–Legendre rule is exact, and the leaves below a split can be summed before integrating. A leaf then costs time
 * in proportion to the depth, where the paper's recursion takes its square.
 */
class ShapleyWalk {
  private readonly classCount: number;
  private readonly points: Float64Array;
  /** Depths × points: R(t) down to the current node of each depth, times the rule's weight. */
  private readonly reach: Float64Array;
  /** Depths × points: how the split above that node changes its gene's (o − z) / (o·t + z·(1 − t)). */
  private readonly gain: Float64Array;
  /** Depths × classes × points: the sum of reach times probability over the leaves below that node. Depth 0 is never read. */
  private readonly sums: Float64Array;
  /** By gene, on the current path: z while o is 1, and 0 once o is 0. */
  private readonly passing: Float64Array;
  private bins: Uint8Array = new Uint8Array();
  private values = new Float64Array();

  constructor({ geneCount, classCount, depth }: { geneCount: number; classCount: number; depth: number }) {
    const { points, weights } = gaussLegendre(Math.ceil(depth / 2));
    this.classCount = classCount;
    this.points = points;
    this.reach = new Float64Array((depth + 1) * points.length);
    this.reach.set(weights);
    this.gain = new Float64Array(this.reach.length);
    this.sums = new Float64Array(this.reach.length * classCount);
    this.passing = new Float64Array(geneCount).fill(1);
  }

  explain(trees: readonly IndexedTree[], bins: Uint8Array): Float64Array {
    const values = new Float64Array(bins.length * this.classCount);
    this.bins = bins;
    this.values = values;
    for (const tree of trees) if (tree.row[0] !== LEAF) this.visitSplit(tree, 0, 0);
    for (let cell = 0; cell < values.length; cell++) values[cell] /= trees.length;
    return values;
  }

  private visitSplit(tree: IndexedTree, node: number, depth: number): void {
    const { points, reach, gain, passing } = this;
    const count = points.length;
    const above = depth * count;
    const below = above + count;
    const row = tree.row[node];
    const before = passing[row];
    const taken = this.bins[row] <= tree.threshold[node] ? tree.left[node] : tree.right[node];

    for (let side = 0; side < 2; side++) {
      const child = side === 0 ? tree.left[node] : tree.right[node];
      const share = tree.weight[child] / tree.weight[node];
      const z = before * share;
      const o = child === taken ? 1 : 0;
      if (before === 0) {
        for (let point = 0; point < count; point++) {
          reach[below + point] = reach[above + point] * share;
          gain[below + point] = 0;
        }
      } else {
        for (let point = 0; point < count; point++) {
          const t = points[point];
          const factor = o * t + z * (1 - t);
          const undo = 1 / (t + before * (1 - t));
          reach[below + point] = reach[above + point] * factor * undo;
          gain[below + point] = (o - z) / factor - (1 - before) * undo;
        }
      }
      if (tree.row[child] === LEAF) {
        this.creditLeaf(tree, child, depth + 1, row);
      } else {
        passing[row] = o * z;
        this.visitSplit(tree, child, depth + 1);
        this.creditSubtree(tree, child, depth + 1, row);
      }
    }
    passing[row] = before;
  }

  /** Credits the gene in `row` for its split above a leaf, and adds the leaf to its parent's sums. */
  private creditLeaf(tree: IndexedTree, node: number, depth: number, row: number): void {
    const { classCount, reach, gain, sums, values } = this;
    const count = this.points.length;
    const at = depth * count;
    let integral = 0;
    for (let point = 0; point < count; point++) integral += reach[at + point] * gain[at + point];
    for (let index = tree.labelStarts[node]; index < tree.labelStarts[node + 1]; index++) {
      const label = tree.labels[index];
      const probability = tree.probabilities[node * classCount + label];
      const parent = ((depth - 1) * classCount + label) * count;
      for (let point = 0; point < count; point++) sums[parent + point] += probability * reach[at + point];
      values[row * classCount + label] += probability * integral;
    }
  }

  /** The same for a node that is split, whose own sums are left at zero for the next node of its depth. */
  private creditSubtree(tree: IndexedTree, node: number, depth: number, row: number): void {
    const { classCount, gain, sums, values } = this;
    const count = this.points.length;
    const at = depth * count;
    for (let index = tree.labelStarts[node]; index < tree.labelStarts[node + 1]; index++) {
      const label = tree.labels[index];
      const own = (depth * classCount + label) * count;
      const parent = own - classCount * count;
      let integral = 0;
      for (let point = 0; point < count; point++) {
        const sum = sums[own + point];
        sums[own + point] = 0;
        sums[parent + point] += sum;
        integral += sum * gain[at + point];
      }
      values[row * classCount + label] += integral;
    }
  }
}
