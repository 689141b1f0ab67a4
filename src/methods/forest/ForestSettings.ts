/** The hyperparameters of a random forest. Each means what its namesake in scikit-learn means. */
export interface ForestSettings {
  readonly trees: number;
  /** The most splits between the root and a leaf. */
  readonly maxDepth: number;
  /** Counts distinct samples: one drawn twice by the bootstrap counts once. So does `minSamplesLeaf`. */
  readonly minSamplesSplit: number;
  readonly minSamplesLeaf: number;
  /** The fraction of genes tried at each node; rounded down, but at least one gene. */
  readonly maxFeatures: number;
  readonly bootstrap: boolean;
  readonly criterion: 'ENTROPY' | 'GINI';
}

/** The optimised values in Table 1 of the gene selection paper. */
export const PUBLISHED_FOREST: ForestSettings = {
  trees: 50,
  maxDepth: 14,
  minSamplesSplit: 9,
  minSamplesLeaf: 4,
  maxFeatures: 0.113,
  bootstrap: true,
  criterion: 'ENTROPY',
};
