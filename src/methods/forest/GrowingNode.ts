/** A node of a tree that is still being grown. */
export interface GrowingNode {
  /** Distinct matrix columns. */
  readonly samples: Int32Array;
  /** By matrix column: how often the tree's bootstrap drew it. */
  readonly weightOf: Int32Array;
  readonly classWeights: Int32Array;
  readonly weight: number;
  /** Decides the node's genes and its children's seeds, so that nodes can be split in any order. */
  readonly seed: number;
  split?: {
    readonly gene: number;
    readonly threshold: number;
    readonly left: GrowingNode;
    readonly right: GrowingNode;
  };
}
