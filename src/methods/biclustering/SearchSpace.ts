import { type DenseMatrix, rowOf } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import { type Bicluster, isSameBicluster, MINIMUM_SIDE } from './Bicluster.js';
import { Coverage } from './Coverage.js';
import { drawBicluster } from './drawBicluster.js';
import { dropMissing } from './dropMissing.js';
import { createWorkspace, measureBicluster, type Workspace } from './measureBicluster.js';
import type { Individual } from './rankPopulation.js';

/** After this many useless draws a search starts with the individuals it has, if any. */
const MOST_FAILED_DRAWS = 5000;

/** The biclusters that a search may visit: large enough, without missing cells, and not yet taken. */
export class SearchSpace {
  readonly taken: Individual[] = [];
  private readonly takenCells: Coverage;
  private readonly usableGenes: Int32Array;
  private readonly hasMissing: boolean;
  private readonly workspace: Workspace;

  constructor(readonly matrix: DenseMatrix) {
    const presentIn = (gene: number): number => rowOf(matrix, gene).filter((value) => !Number.isNaN(value)).length;
    const genes = Int32Array.from({ length: matrix.rows }, (_, gene) => gene);
    this.usableGenes = genes.filter((gene) => presentIn(gene) >= MINIMUM_SIDE);
    this.hasMissing = matrix.values.includes(NaN);
    this.takenCells = new Coverage(matrix);
    this.workspace = createWorkspace(matrix.columns);
  }

  /** The individual left once missing cells are dropped, or null if that lies outside the space. */
  admit(candidate: Bicluster): Individual | null {
    const bicluster = this.hasMissing ? dropMissing(this.matrix, candidate) : candidate;
    const { genes, conditions } = bicluster;
    if (genes.length < MINIMUM_SIDE || conditions.length < MINIMUM_SIDE) return null;
    const overlap = this.takenCells.meanOver(bicluster);
    if (overlap >= 1 && this.taken.some((earlier) => isSameBicluster(earlier, bicluster))) return null;
    return { genes, conditions, overlap, measures: measureBicluster(this.matrix, bicluster, this.workspace) };
  }

  /** Up to `size` random individuals. */
  drawPopulation(size: number, random: Random): Individual[] {
    const population: Individual[] = [];
    if (this.usableGenes.length < MINIMUM_SIDE) return population;
    for (let failures = 0; population.length < size && failures < MOST_FAILED_DRAWS;) {
      const individual = this.admit(drawBicluster(this.matrix, this.usableGenes, random));
      if (individual) population.push(individual);
      else failures++;
    }
    return population;
  }

  take(individual: Individual): void {
    this.taken.push(individual);
    this.takenCells.add(individual);
  }
}
