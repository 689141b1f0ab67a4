import type { ForestSettings } from './ForestSettings.js';

/** The `gene` of a node that is not split. */
export const LEAF = -1;

/** A decision tree as arrays indexed by node. The root is node 0, and parents come before their children. */
export interface Tree {
  /** The matrix row that the node tests, or `LEAF`. */
  readonly gene: Int32Array;
  /** A sample goes left when its bin is at most this. */
  readonly threshold: Uint8Array;
  readonly left: Int32Array;
  readonly right: Int32Array;
  /** The training samples that reached the node, with the bootstrap's repeats. */
  readonly weight: Int32Array;
  /** Nodes × classes: each class's share of the node's weight. */
  readonly probabilities: Float64Array;
}

export interface Forest {
  readonly classCount: number;
  readonly trees: readonly Tree[];
}

/** What a forest learns from. */
export interface TrainingData {
  /** Matrix rows. */
  readonly genes: readonly number[];
  /** Matrix columns. */
  readonly samples: readonly number[];
  /** By matrix column, from 0 to `classCount` − 1. */
  readonly classOf: ArrayLike<number>;
  readonly classCount: number;
  /** Of genes that split a node equally well, the one listed first is taken. Otherwise a lot decides. */
  readonly tiesInOrder?: boolean;
}

/** All that decides a forest, given the bins. */
export interface ForestRecipe {
  readonly data: TrainingData;
  readonly settings: ForestSettings;
  readonly seed: number;
}
