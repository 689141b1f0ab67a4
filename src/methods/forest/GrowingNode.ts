/** A node of a tree that is still being grown. Its lists are plain ones, which cost far less to make than typed ones. */
export interface GrowingNode {
  /** Distinct matrix columns. */
  readonly samples: readonly number[];
  /** By matrix column: how often the tree's bootstrap drew it. */
  readonly weightOf: readonly number[];
  readonly classWeights: readonly number[];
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
