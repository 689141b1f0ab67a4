import { Random } from '../../src/methods/Random.js';
import { GENES, importTable, importWorld, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const BICLUSTERS = 'biclusters { nodes { msa rows { nodes { labels } } samples { name } } }';
const server = useServer(importWorld);

describe('the order of rows in the file does not show in', () => {
  beforeAll(async () => {
    const rows = plantedValues().map((values, gene) => ({
      label: GENES[gene < 230 ? gene : gene - 100],
      values: values.map((value, sample) => ((gene * 7 + sample) % 53 === 0 ? null : 2 ** value)),
    }));
    for (const dataset of ['forward', 'shuffled']) {
      await importTable(server, dataset, {
        labels: rows.map((row) => row.label),
        values: rows.map((row) => row.values),
        kind: 'COUNTS',
        samples: SAMPLES,
      });
      new Random(3).shuffle(rows);
    }
  });

  const groups = (matrix) => ({ matrix, attribute: 'class', adjustFor: ['batch'] });
  test.each([
    [
      'preclustering',
      (matrix) => ({ matrix, annotations: 'world', maxClusters: 2, columns: { meansBy: 'class' } }),
      'split { explainedVariance } classes { nodes { bic subclasses { chance { p } rows { nodes { labels } } } } }',
    ],
    ['biclustering', (matrix) => ({ matrix, count: 2 }), BICLUSTERS],
    ['biclustering', (matrix) => ({ matrix, count: 2, algorithm: 'SMOB' }), BICLUSTERS],
    [
      'differentialExpression',
      (matrix) => ({ groups: groups(matrix) }),
      'tests(first: 300) { nodes { row { labels } pValue { log10P adjusted } } }',
    ],
    [
      'geneSelection',
      (matrix) => ({ groups: groups(matrix), annotations: 'world', training: { repeats: 1 } }),
      'subsets { geneCount classification { chance { accuracies } geneImportance { nodes { shap row { labels } } } predictions { nodes { probabilities } } } }',
    ],
  ])('%s', async (analysis, input, fields) => {
    const [forward, shuffled] = await Promise.all(
      ['forward', 'shuffled'].map((dataset) => server.result(analysis, input({ dataset }), fields)),
    );
    expect(shuffled).toEqual(forward);
  });
});
