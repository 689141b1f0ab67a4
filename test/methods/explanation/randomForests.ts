import fc from 'fast-check';
import { createMatrix } from '../../../src/methods/DenseMatrix.js';
import { binGenes } from '../../support/binGenes.js';
import { trainForest } from '../../../src/methods/forest/trainForest.js';
import { Random } from '../../../src/methods/Random.js';

/** Forests grown on noise, so that their trees are deep and test genes repeatedly. The last sample is not trained on. */
export const randomForests = (genes, sampleCount) =>
  fc
    .record({
      seed: fc.integer(),
      maxDepth: fc.integer({ min: 0, max: 20 }),
      classCount: fc.integer({ min: 1, max: 4 }),
      minSamplesLeaf: fc.integer({ min: 1, max: 3 }),
      criterion: fc.constantFrom('GINI', 'ENTROPY'),
    })
    .map(({ seed, classCount, ...limits }) => {
      const random = new Random(seed);
      const matrix = createMatrix(Math.max(...genes) + 1, sampleCount + 1);
      matrix.values.set(matrix.values.map(() => random.uniform()));
      const samples = Array.from({ length: sampleCount }, (_, sample) => sample);
      const classOf = samples.map(() => random.integer(classCount));
      const binned = binGenes(matrix, samples);
      const settings = { trees: 3, minSamplesSplit: 2, maxFeatures: 0.5, bootstrap: true, ...limits };
      const forest = trainForest(binned, { genes, samples, classOf, classCount }, { settings, seed });
      const binOfGene = (gene) => binned.bins[gene * binned.sampleCount + sampleCount];
      return { forest, binned, binOfGene, criterion: limits.criterion };
    });
