import { importLeukaemias, report, server } from '../support/referenceData.js';

const GOLUB_ALL = { dataset: 'golub', samples: [{ attribute: 'ALL.AML', values: ['ALL'] }] };
const LINEAGE = { matrix: { dataset: 'leukaemia' }, attribute: 'lineage' };

beforeAll(importLeukaemias);

test.each([1, 2, 3])('a forest from Chiaretti’s leukaemias tells T from B in Golub’s, with seed %i', async (seed) => {
  const classes = ['B', 'T'].map((name) => ({ level: `${name}-cell`, class: name }));
  const forest = { trainedOn: { groups: LINEAGE, annotations: 'human', training: { seed, repeats: 1 } } };
  const { performance } = report(
    'leukaemia to Golub',
    await server.result(
      'prediction',
      { forest, ...GOLUB_ALL, attribute: 'T.B.cell', classes },
      'distance coverage { sharedGenes usedGenes } performance { sampleCount balancedAccuracy confusion }',
    ),
  );
  expect(performance.sampleCount).toBe(47);
  expect(performance.balancedAccuracy).toBeGreaterThanOrEqual(0.9);
});

test('a forest on one array’s values is refused on the other’s', async () => {
  const { id } = await server.result('classification', { groups: LINEAGE, annotations: 'human' }, 'id');
  await expect(server.result('prediction', { forest: { stored: id }, ...GOLUB_ALL }, 'distance')).rejects.toThrow(
    'To cross platforms',
  );
});
