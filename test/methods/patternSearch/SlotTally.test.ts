import fc from 'fast-check';
import { createMatrix } from '../../../src/methods/DenseMatrix.js';
import { SlotTally } from '../../../src/methods/patternSearch/SlotTally.js';
import { Random } from '../../../src/methods/Random.js';
import { backgroundOf } from '../../support/backgroundOf.js';

describe('SlotTally', () => {
  it('counts and keeps as a loop over the cells does, past what a byte holds', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(5, 16, 131), fc.boolean(), (seed, columns, isLevel) => {
        const random = new Random(seed);
        const matrix = createMatrix(600, columns);
        const isMissing = (cell) => cell % columns > 2 && random.uniform() < 0.1;
        matrix.values.forEach((_, cell) => (matrix.values[cell] = isMissing(cell) ? NaN : random.uniform()));
        const background = backgroundOf(matrix);
        const { grades, gradeStride, gradeCount } = background;
        const conditions = [2, 0, 1];
        const cutsOf = (gene) => {
          const own = conditions.map((condition) => grades[gene * gradeStride + condition]);
          const mean = Math.round((own[0] + own[1] + own[2]) / 3);
          if (isLevel) return [Math.max(0, mean - 2), Math.min(gradeCount, mean + 3)];
          return own[0] < own[2] ? [0, ...own, gradeCount] : [gradeCount, ...own, 0];
        };
        const genes = [...background.genes].filter((gene) => gene % 7 > 0);
        const inSlot = (slot, condition) =>
          genes.filter((gene) => {
            const ends = cutsOf(gene).slice(slot, slot + 2);
            const grade = grades[gene * gradeStride + condition];
            return Math.min(...ends) <= grade && grade < Math.max(...ends);
          });

        const tally = new SlotTally(background);
        tally.start((gene) => gene % 7 > 0);
        if (isLevel) tally.cutAroundLevel(conditions, 2);
        else tally.cutAtGrades(conditions);
        const counts = tally.counts();
        expect(counts).toHaveLength(isLevel ? 1 : 4);
        for (const condition of [0, 3, columns - 1]) {
          expect(counts.map((own) => own[condition])).toEqual(counts.map((_, slot) => inSlot(slot, condition).length));
        }
        tally.keep(counts.length - 1, 4);
        expect(tally.genes).toEqual(inSlot(counts.length - 1, 4));
      }),
      { seed: 1, numRuns: 6 },
    );
  });
});
