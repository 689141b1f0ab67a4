import fc from 'fast-check';
import { allocateBins } from '../../../src/methods/forest/BinnedGenes.js';
import { createBinner } from '../../../src/methods/forest/createBinner.js';
import { binByCuts, cutsOfGenes } from '../../../src/methods/forest/cutsOfGenes.js';

test('a new value falls on the side of each threshold that binning it with the training samples gives', () => {
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: -50, max: 50 }));
  const thresholds = fc.array(fc.integer({ min: 0, max: 254 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(value, { minLength: 2, maxLength: 40 }), fc.array(value), thresholds, (known, fresh, used) => {
      const values = Float64Array.from([...known, ...fresh]);
      const binned = allocateBins(1, values.length);
      createBinner(binned, [...known.keys()])(0, values);
      const [cuts] = cutsOfGenes({ trees: [{ gene: used.map(() => 0), threshold: used }] }, binned, [0]);
      const sides = (bin) => used.map((threshold) => bin <= threshold);
      expect([...values].map((own) => sides(binByCuts(cuts, own)))).toEqual([...binned.bins].map(sides));
    }),
    { seed: 1, numRuns: 200 },
  );
});
