import type { DenseMatrix } from '../DenseMatrix.js';
import type { Random } from '../Random.js';
import type { Bicluster } from './Bicluster.js';

export type Mutation = (matrix: DenseMatrix, bicluster: Bicluster, random: Random) => Bicluster;

export const addGene: Mutation = ({ rows }, { genes, conditions }, random) => ({
  genes: withOneMore(genes, rows, random),
  conditions,
});

export const addCondition: Mutation = ({ columns }, { genes, conditions }, random) => ({
  genes,
  conditions: withOneMore(conditions, columns, random),
});

/** Flips one bit, a set one as often as a clear one: among thousands of genes, a uniform flip would only ever add. */
export const flipBit: Mutation = (matrix, bicluster, random) => {
  const { genes, conditions } = bicluster;
  if (random.uniform() < 0.5) {
    const add = random.integer(matrix.rows + matrix.columns) < matrix.rows ? addGene : addCondition;
    return add(matrix, bicluster, random);
  }
  const member = random.integer(genes.length + conditions.length);
  return member < genes.length
    ? { genes: genes.toSpliced(member, 1), conditions }
    : { genes, conditions: conditions.toSpliced(member - genes.length, 1) };
};

/** Inserts a uniform choice among the numbers below `bound` that the ascending list lacks. */
function withOneMore(members: number[], bound: number, random: Random): number[] {
  if (members.length === bound) return members;
  let added = random.integer(bound - members.length);
  let position = 0;
  for (; position < members.length && members[position] <= added; position++) added++;
  return members.toSpliced(position, 0, added);
}
