import fc from 'fast-check';
import { createMatrix } from '../../../src/methods/DenseMatrix.js';
import { SlotTally } from '../../../src/methods/patternSearch/SlotTally.js';
import { Random } from '../../../src/methods/Random.js';
import { backgroundOf } from '../../support/backgroundOf.js';

describe('SlotTally', () => {
  it('counts as a loop over the cells does, past what a byte holds', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(5, 8, 131), fc.integer({ min: 1, max: 3 }), (seed, columns, slots) => {
        const random = new Random(seed);
        const matrix = createMatrix(4, columns);
        matrix.values.forEach((_, cell) => (matrix.values[cell] = random.uniform() < 0.1 ? NaN : random.uniform()));
        const background = backgroundOf(matrix);
        const tally = new SlotTally(background, slots);
        const expected = Array.from({ length: slots }, () => new Int32Array(columns));
        for (let added = 0; added < 1000; added++) {
          const gene = random.integer(matrix.rows);
          const cuts = new Int32Array(slots + 1).map(() => random.integer(background.gradeCount + 1));
          tally.add(gene, cuts);
          expected.forEach((counts, slot) => {
            const [low, high] = cuts.slice(slot, slot + 2).sort();
            for (let condition = 0; condition < columns; condition++) {
              const grade = background.grades[gene * background.gradeStride + condition];
              if (low <= grade && grade < high) counts[condition]++;
            }
          });
        }
        expect(tally.counts()).toEqual(expected);
      }),
      { seed: 1, numRuns: 10 },
    );
  });
});
