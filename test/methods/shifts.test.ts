import fc from 'fast-check';
import { matrixFromRows } from '../../src/methods/DenseMatrix.js';
import { Random } from '../../src/methods/Random.js';
import { centreRanks, scoreSet } from '../../src/methods/shifts/scoreSets.js';
import { createSplitter } from '../../src/methods/shifts/splitGene.js';
import { standardizeGenes } from '../../src/methods/shifts/standardizeGenes.js';
import { testShifts } from '../../src/methods/shifts/testShifts.js';
import { range } from '../support/smallWorld.js';

test('a sample’s score is the same alone as with others, and under any rising transformation', () => {
  const scores = (rows) => {
    const matrix = matrixFromRows(rows);
    centreRanks(matrix);
    return scoreSet(matrix, { genes: [0, 2, 3], inverted: [false, true, false] });
  };
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { minLength: 4 }), (rows) => {
      expect(scores(rows.map(([, second]) => [2 ** second]))[0]).toBe(scores(rows)[1]);
    }),
    { seed: 1 },
  );
});

test('sets of correlated genes that do not change pass the self-contained test by chance only, unlike the competitive one', () => {
  const [random, samples] = [new Random(1), range(10)];
  const split = createSplitter({
    columns: [Float64Array.from(samples, () => 1), Float64Array.from(samples, (sample) => sample % 2)],
  });
  const sets = range(400).map((set) => Int32Array.from(range(20, 20 * set)));
  const genes = sets.flatMap((members) => {
    const shared = samples.map(() => random.normal());
    return Array.from(members, () => split(Float64Array.from(shared, (value) => value + random.normal())));
  });
  const scores = Float64Array.from(genes, ({ effect }) => effect);
  const shifts = testShifts(
    sets,
    { scores, changes: scores, standardized: standardizeGenes(genes, { trend: false }) },
    { universe: Int32Array.from(genes.keys()), threshold: 0.05, isCorrected: false },
  );
  const shareBeyond = (score) => shifts.filter((shift) => Math.abs(shift[score]) > 1.96).length / sets.length;
  expect(Math.abs(shareBeyond('selfContainedZ') - 0.05)).toBeLessThan(0.03);
  expect(shareBeyond('competitiveZ')).toBeGreaterThan(0.4);
});
