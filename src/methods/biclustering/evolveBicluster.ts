import type { Random } from '../Random.js';
import { type Bicluster, isSameBicluster } from './Bicluster.js';
import { Coverage } from './Coverage.js';
import { crossBiclusters, onePointCrossover, twoPointCrossover, uniformCrossover } from './crossBiclusters.js';
import { addCondition, addGene, flipBit } from './mutations.js';
import { type Individual, type Ranking, rankPopulation } from './rankPopulation.js';
import type { SearchSpace } from './SearchSpace.js';

export interface EvolutionSettings {
  readonly populationSize: number;
  readonly generations: number;
  /** The chance that a pair of parents is crossed. */
  readonly crossoverRate: number;
  /** The chance that a child gets one mutation. */
  readonly mutationRate: number;
}

const TOURNAMENT_SIZE = 4;
/** Without a limit the non-dominated fill the population, and evolution stops. */
const ELITE_SHARE = 0.1;
/** Each entry is equally likely. */
const CROSSOVERS = [uniformCrossover, uniformCrossover, uniformCrossover, onePointCrossover, twoPointCrossover];
const MUTATIONS = [flipBit, addGene, addCondition];

/**
 * One multi-objective evolutionary search (procedure MOEB of Giráldez et al. 2007): the fittest individual of the last
 * generation, or null if there was none to start from.
 */
export function evolveBicluster(space: SearchSpace, settings: EvolutionSettings, random: Random): Individual | null {
  let population = space.drawPopulation(settings.populationSize, random);
  if (population.length === 0) return null;

  const crowd = new Coverage(space.matrix);
  let ranking = rankPopulation(population, crowd);
  for (let generation = 0; generation < settings.generations; generation++) {
    const next = selectElite(population, ranking, Math.ceil(ELITE_SHARE * settings.populationSize));
    while (next.length < settings.populationSize) {
      const parents = [population[holdTournament(ranking, random)], population[holdTournament(ranking, random)]];
      next.push(...breed(space, parents, settings, random));
    }
    population = next.slice(0, settings.populationSize);
    ranking = rankPopulation(population, crowd);
  }
  return population[ranking.fitness.indexOf(ranking.fitness.reduce((least, next) => Math.min(least, next)))];
}

/** The fittest of the non-dominated, without copies. */
function selectElite(
  population: readonly Individual[],
  { fitness, isDominated }: Ranking,
  limit: number,
): Individual[] {
  const front = [...population.keys()].filter((index) => !isDominated[index]).sort((a, b) => fitness[a] - fitness[b]);
  const elite: Individual[] = [];
  for (const index of front) {
    if (elite.length === limit) break;
    if (!elite.some((other) => isSameBicluster(other, population[index]))) elite.push(population[index]);
  }
  return elite;
}

function holdTournament({ fitness }: Ranking, random: Random): number {
  let winner = random.integer(fitness.length);
  for (let round = 1; round < TOURNAMENT_SIZE; round++) {
    const rival = random.integer(fitness.length);
    if (fitness[rival] < fitness[winner]) winner = rival;
  }
  return winner;
}

/** Two children. A parent takes the place of a child that the space does not admit. */
function breed(
  space: SearchSpace,
  parents: readonly Individual[],
  { crossoverRate, mutationRate }: EvolutionSettings,
  random: Random,
): Individual[] {
  const { matrix } = space;
  const children: readonly Bicluster[] =
    random.uniform() < crossoverRate
      ? crossBiclusters(matrix, parents, { crossover: CROSSOVERS[random.integer(CROSSOVERS.length)], random })
      : parents;
  return children.map((crossed, index) => {
    const child =
      random.uniform() < mutationRate ? MUTATIONS[random.integer(MUTATIONS.length)](matrix, crossed, random) : crossed;
    return parents.find((parent) => isSameBicluster(parent, child)) ?? space.admit(child) ?? parents[index];
  });
}
