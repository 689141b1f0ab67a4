import { allocateCells, completeBackground, describeGenes } from '../../src/methods/patternSearch/Background.js';

export function backgroundOf(matrix) {
  const cells = allocateCells(matrix);
  describeGenes({ cells, genes: [...Array(matrix.rows).keys()] });
  return completeBackground(cells);
}
