import { rowOf } from '../../../src/methods/DenseMatrix.js';
import { designMatrix } from '../../../src/methods/linearModel/designMatrix.js';
import { createGeneFitter } from '../../../src/methods/linearModel/fitGene.js';
import { moderate } from '../../../src/methods/linearModel/moderate.js';
import { tmmFactors } from '../../../src/methods/normalization/tmmFactors.js';
import { benjaminiHochberg } from '../../../src/methods/statistics/benjaminiHochberg.js';
import { simulateCounts } from '../../support/simulateCounts.js';
import { range, sum } from '../statistics/expectations.js';

test('TMM and the trended test find changed genes, and few others, despite a batch and a composition shift', async () => {
  const { counts, groupOf, batchOf, log2FoldChanges } = simulateCounts({ geneCount: 4000, perGroup: 5, seed: 1 });
  const genes = range(counts.rows).map((gene) => rowOf(counts, gene));
  const readSample = (sample) => genes.map((values) => values[sample]);
  const samples = groupOf.map((_, sample) => sample);
  const millions = (await tmmFactors(samples.map(readSample), samples)).map(
    (factor, sample) => (factor * sum(readSample(sample))) / 1e6,
  );
  const fitGene = createGeneFitter(designMatrix({ groupOf, groupCount: 2, covariates: [{ levelOf: batchOf }] }));
  const fits = genes.map((values) => fitGene(values.map((count, sample) => Math.log2(count / millions[sample] + 1))));
  const log10Q = benjaminiHochberg(moderate(fits, { trend: true }).tests.map(({ log10P }) => log10P));

  const changed = (changes) => changes.filter((change) => change !== 0).length;
  const called = log2FoldChanges.filter((_, gene) => 10 ** log10Q[gene] < 0.05);
  expect(1 - changed(called) / called.length).toBeLessThan(0.08);
  expect(changed(called) / changed(log2FoldChanges)).toBeGreaterThan(0.85);
});
