import type { DenseMatrix } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import type { Bicluster } from './Bicluster.js';

/** Whether the children exchange this position of the bit string, in which the conditions follow the genes. */
type Exchange = (position: number) => boolean;
export type Crossover = (length: number, random: Random) => Exchange;

export const uniformCrossover: Crossover = (_, random) => () => random.uniform() < 0.5;

export const onePointCrossover: Crossover = (length, random) => {
  const cut = 1 + random.integer(length - 1);
  return (position) => position >= cut;
};

export const twoPointCrossover: Crossover = (length, random) => {
  const pastFirstCut = onePointCrossover(length, random);
  const pastSecondCut = onePointCrossover(length, random);
  return (position) => pastFirstCut(position) !== pastSecondCut(position);
};

/** The two children of a crossover of bit strings, found from the set bits alone. */
export function crossBiclusters(
  { rows, columns }: DenseMatrix,
  [mother, father]: readonly Bicluster[],
  { crossover, random }: { crossover: Crossover; random: Random },
): Bicluster[] {
  const exchange = crossover(rows + columns, random);
  const genes = crossLists(mother.genes, father.genes, 0, exchange);
  const conditions = crossLists(mother.conditions, father.conditions, rows, exchange);
  return [
    { genes: genes[0], conditions: conditions[0] },
    { genes: genes[1], conditions: conditions[1] },
  ];
}

function crossLists(
  first: readonly number[],
  second: readonly number[],
  offset: number,
  exchange: Exchange,
): number[][] {
  const firstChild: number[] = [];
  const secondChild: number[] = [];
  for (let inFirst = 0, inSecond = 0; inFirst < first.length || inSecond < second.length;) {
    if (inSecond === second.length || (inFirst < first.length && first[inFirst] < second[inSecond])) {
      (exchange(offset + first[inFirst]) ? secondChild : firstChild).push(first[inFirst++]);
    } else if (inFirst === first.length || second[inSecond] < first[inFirst]) {
      (exchange(offset + second[inSecond]) ? firstChild : secondChild).push(second[inSecond++]);
    } else {
      firstChild.push(first[inFirst++]);
      secondChild.push(second[inSecond++]);
    }
  }
  return [firstChild, secondChild];
}
