import fc from 'fast-check';
import {
  crossBiclusters,
  onePointCrossover,
  twoPointCrossover,
  uniformCrossover,
} from '../../../src/methods/biclustering/crossBiclusters.js';
import { dropMissing } from '../../../src/methods/biclustering/dropMissing.js';
import { addCondition, addGene, flipBit } from '../../../src/methods/biclustering/mutations.js';
import { createMatrix, matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { Random } from '../../../src/methods/Random.js';

const range = (length) => [...Array(length).keys()];
const matrix = createMatrix(6, 4);
const anyBicluster = fc.record({ genes: fc.subarray(range(6)), conditions: fc.subarray(range(4)) });
const bitsOf = ({ genes, conditions }) => [
  ...range(6).map((gene) => genes.includes(gene)),
  ...range(4).map((at) => conditions.includes(at)),
];
const fromBits = (bits) => ({
  genes: range(6).filter((gene) => bits[gene]),
  conditions: range(4).filter((at) => bits[6 + at]),
});

describe('crossBiclusters', () => {
  it('gives the children that crossing the bit strings would', () => {
    const anyMask = fc.array(fc.boolean(), { minLength: 10, maxLength: 10 });
    fc.assert(
      fc.property(anyBicluster, anyBicluster, anyMask, (mother, father, mask) => {
        const crossover = () => (position) => mask[position];
        const child = (own, other) => fromBits(mask.map((exchanged, at) => bitsOf(exchanged ? other : own)[at]));
        expect(crossBiclusters(matrix, [mother, father], { crossover, random: new Random(1) })).toEqual([
          child(mother, father),
          child(father, mother),
        ]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it.each([
    ['one-point', onePointCrossover, ['0001', '0011', '0111']],
    ['two-point', twoPointCrossover, ['0000', '0010', '0100', '0110']],
    ['uniform', uniformCrossover, range(16).map((mask) => mask.toString(2).padStart(4, '0'))],
  ])('makes every %s exchange of four bits, and no other', (_, crossover, masks) => {
    const random = new Random(1);
    const made = range(200).map(() => range(4).map(crossover(4, random)).map(Number).join(''));
    expect([...new Set(made)].sort()).toEqual(masks);
  });
});

describe('mutations', () => {
  const bicluster = { genes: [0, 2, 3], conditions: [1, 2] };

  it.each([
    ['addGene', addGene, [1, 4, 5]],
    ['addCondition', addCondition, [6, 9]],
    ['flipBit', flipBit, range(10)],
  ])('%s changes one bit, and can reach each that it should', (_, mutation, positions) => {
    const random = new Random(1);
    const made = range(200).map(() => JSON.stringify(mutation(matrix, bicluster, random)));
    const flipped = (position) => fromBits(bitsOf(bicluster).map((bit, at) => bit !== (at === position)));
    expect(new Set(made)).toEqual(new Set(positions.map((position) => JSON.stringify(flipped(position)))));
  });

  it('adds nothing to a full side', () => {
    const full = { genes: range(6), conditions: range(4) };
    expect([addGene, addCondition].map((add) => add(matrix, full, new Random(1)))).toEqual([full, full]);
  });
});

describe('dropMissing', () => {
  it('drops the side with the larger missing share, and looks only inside the bicluster', () => {
    const holed = matrixFromRows([
      [NaN, 1, 1, 1, NaN],
      [NaN, 1, 1, 1, 1],
      [NaN, 1, 1, 1, 1],
      [1, NaN, NaN, 1, 1],
    ]);
    expect(dropMissing(holed, { genes: range(4), conditions: range(4) })).toEqual({
      genes: [0, 1, 2],
      conditions: [1, 2, 3],
    });
  });
});
