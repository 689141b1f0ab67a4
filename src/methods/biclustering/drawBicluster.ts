import type { DenseMatrix } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import { type Bicluster, MINIMUM_SIDE } from './Bicluster.js';

/** Started at any size, a search drifts to nearly all genes and does no better than chance. */
const LARGEST_STARTING_SIDE = 30;

/**
 * A bicluster of random size without missing cells: some conditions of one random gene, then random genes that have
 * them all. It is smaller than intended when too few do. `genePool` holds the rows to draw from, and is reordered.
 */
export function drawBicluster({ values, columns }: DenseMatrix, genePool: Int32Array, random: Random): Bicluster {
  const drawSide = (available: number): number =>
    MINIMUM_SIDE + random.integer(Math.min(available, LARGEST_STARTING_SIDE) - MINIMUM_SIDE + 1);
  const drawGene = (drawn: number): number => {
    const position = drawn + random.integer(genePool.length - drawn);
    const gene = genePool[position];
    genePool[position] = genePool[drawn];
    return (genePool[drawn] = gene);
  };
  const isPresent = (gene: number, condition: number): boolean => !Number.isNaN(values[gene * columns + condition]);

  const genes = [drawGene(0)];
  const available = [];
  for (let condition = 0; condition < columns; condition++)
    if (isPresent(genes[0], condition)) available.push(condition);
  const width = drawSide(available.length);
  const conditions = random.shuffle(available, width).slice(0, width);

  const height = drawSide(genePool.length);
  for (let drawn = 1; drawn < genePool.length && genes.length < height; drawn++) {
    const gene = drawGene(drawn);
    if (conditions.every((condition) => isPresent(gene, condition))) genes.push(gene);
  }
  return { genes: genes.sort((a, b) => a - b), conditions: conditions.sort((a, b) => a - b) };
}
