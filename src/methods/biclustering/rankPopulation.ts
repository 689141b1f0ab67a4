import type { Bicluster } from './Bicluster.js';
import type { Coverage } from './Coverage.js';
import type { BiclusterMeasures } from './measureBicluster.js';

export interface Individual extends Bicluster {
  readonly measures: BiclusterMeasures;
  /** The mean, over its cells, of the number of earlier biclusters that hold the cell. */
  readonly overlap: number;
}

export interface Ranking {
  /** By individual; lower is fitter. */
  readonly fitness: Float64Array;
  /** By individual; 1 if another individual dominates it. */
  readonly isDominated: Uint8Array;
}

const CROWDING_WEIGHT = 0.1;
const OBJECTIVES = 4;

/**
 * SMOB's fitness (Giráldez et al. 2007, section III): 1/(1 + individuals dominated), plus crowding among the
 * objectives, crowding in the matrix, and overlap with earlier biclusters. `crowd` is scratch space.
 */
export function rankPopulation(population: readonly Individual[], crowd: Coverage): Ranking {
  const { dominatedCounts, isDominated, nearestSquares } = comparePairs(normalizeObjectives(population));
  crowd.clear();
  for (const individual of population) crowd.add(individual);

  const fitness = new Float64Array(population.length);
  population.forEach((individual, index) => {
    const amongObjectives = 1 / (1 + Math.sqrt(nearestSquares[index]));
    const inMatrix = (crowd.meanOver(individual) - 1) / Math.max(1, population.length - 1);
    fitness[index] =
      1 / (1 + dominatedCounts[index]) + CROWDING_WEIGHT * (amongObjectives + inMatrix) + individual.overlap;
  });
  return { fitness, isDominated };
}

/** Individuals × objectives, each running from 0 for the population's best to 1 for its worst. */
function normalizeObjectives(population: readonly Individual[]): Float64Array {
  const costs = new Float64Array(population.length * OBJECTIVES);
  population.forEach(({ measures }, index) => {
    costs[index * OBJECTIVES] = measures.msa;
    costs[index * OBJECTIVES + 1] = measures.msr;
    costs[index * OBJECTIVES + 2] = -measures.volume;
    costs[index * OBJECTIVES + 3] = -measures.geneVariance;
  });
  for (let objective = 0; objective < OBJECTIVES; objective++) {
    let least = Infinity;
    let most = -Infinity;
    for (let cell = objective; cell < costs.length; cell += OBJECTIVES) {
      least = Math.min(least, costs[cell]);
      most = Math.max(most, costs[cell]);
    }
    const range = most - least || 1;
    for (let cell = objective; cell < costs.length; cell += OBJECTIVES) costs[cell] = (costs[cell] - least) / range;
  }
  return costs;
}

function comparePairs(costs: Float64Array): {
  dominatedCounts: Int32Array;
  isDominated: Uint8Array;
  nearestSquares: Float64Array;
} {
  const size = costs.length / OBJECTIVES;
  const dominatedCounts = new Int32Array(size);
  const isDominated = new Uint8Array(size);
  const nearestSquares = new Float64Array(size).fill(Infinity);
  for (let first = 0; first < size; first++) {
    for (let second = first + 1; second < size; second++) {
      const msa = costs[first * OBJECTIVES] - costs[second * OBJECTIVES];
      const msr = costs[first * OBJECTIVES + 1] - costs[second * OBJECTIVES + 1];
      const volume = costs[first * OBJECTIVES + 2] - costs[second * OBJECTIVES + 2];
      const variance = costs[first * OBJECTIVES + 3] - costs[second * OBJECTIVES + 3];
      // Bit arithmetic, because the processor could not predict these comparisons as branches.
      const firstWins = +(msa < 0) | +(msr < 0) | +(volume < 0) | +(variance < 0);
      const secondWins = +(msa > 0) | +(msr > 0) | +(volume > 0) | +(variance > 0);
      dominatedCounts[first] += firstWins & ~secondWins;
      isDominated[second] |= firstWins & ~secondWins;
      dominatedCounts[second] += secondWins & ~firstWins;
      isDominated[first] |= secondWins & ~firstWins;

      const squares = msa * msa + msr * msr + volume * volume + variance * variance;
      if (squares < nearestSquares[first]) nearestSquares[first] = squares;
      if (squares < nearestSquares[second]) nearestSquares[second] = squares;
    }
  }
  return { dominatedCounts, isDominated, nearestSquares };
}
