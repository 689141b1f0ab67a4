import type { DenseMatrix } from '../DenseMatrix.js';

export interface BiclusterMeasures {
  /** Maximal standard area (Giráldez et al. 2007): the area of the band that holds the standardised genes. */
  readonly msa: number;
  /** Mean squared residue (Cheng and Church 2000): the mean of (value − row mean − column mean + overall mean)². */
  readonly msr: number;
  readonly volume: number;
  /** The mean of (value − row mean)². */
  readonly geneVariance: number;
}

/** Scratch arrays, by position among a bicluster's conditions. A search reuses one for all its measurements. */
export type Workspace = Record<'centred' | 'firstGene' | 'gapSums' | 'lower' | 'upper', Float64Array>;

export function createWorkspace(conditionCount: number): Workspace {
  const array = (): Float64Array => new Float64Array(conditionCount);
  return { centred: array(), firstGene: array(), gapSums: array(), lower: array(), upper: array() };
}

/** SMOB's four objectives, for a bicluster without missing cells whose conditions ascend. */
export function measureBicluster(
  { values, columns }: DenseMatrix,
  { genes, conditions }: { genes: ArrayLike<number>; conditions: ArrayLike<number> },
  { centred, firstGene, gapSums, lower, upper }: Workspace = createWorkspace(conditions.length),
): BiclusterMeasures {
  const width = conditions.length;
  let squares = 0;
  let gapSquares = 0;
  for (let member = 0; member < genes.length; member++) {
    const row = genes[member] * columns;
    // Measured from its first value, a constant gene is exactly 0 and no rounding error gets standardised.
    const origin = values[row + conditions[0]];
    let sum = 0;
    for (let at = 0; at < width; at++) sum += centred[at] = values[row + conditions[at]] - origin;
    const mean = sum / width;
    let geneSquares = 0;
    for (let at = 0; at < width; at++) {
      const deviation = (centred[at] -= mean);
      geneSquares += deviation * deviation;
    }
    squares += geneSquares;

    const scale = geneSquares > 0 ? Math.sqrt((width - 1) / geneSquares) : 0;
    if (member === 0) {
      for (let at = 0; at < width; at++) {
        firstGene[at] = centred[at];
        gapSums[at] = 0;
        lower[at] = upper[at] = centred[at] * scale;
      }
    }
    for (let at = 0; at < width; at++) {
      const standard = centred[at] * scale;
      if (standard < lower[at]) lower[at] = standard;
      if (standard > upper[at]) upper[at] = standard;
      // The residues are the deviations of these gaps within a column; small gaps keep the one-pass sum accurate.
      const gap = centred[at] - firstGene[at];
      gapSums[at] += gap;
      gapSquares += gap * gap;
    }
  }

  let msa = 0;
  for (let at = 1; at < width; at++) msa += (upper[at - 1] - lower[at - 1] + (upper[at] - lower[at])) / 2;
  let residueSquares = gapSquares;
  for (let at = 0; at < width; at++) residueSquares -= (gapSums[at] * gapSums[at]) / genes.length;
  const volume = genes.length * width;
  return { msa, msr: residueSquares / volume, volume, geneVariance: squares / volume };
}
