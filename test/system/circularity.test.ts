// Pure noise: genes that were chosen by its labels tell them apart, unless the choice is kept away from the test.
import { Random } from '../../src/methods/Random.js';
import { GENES, importTable, importWorld, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const SAMPLES = range(24).map((sample) => ({
  name: `S${sample}`,
  class: 'ab'[sample % 2],
  alias: 'yx'[sample % 2],
  sex: 'fm'[(sample >> 1) % 2],
}));
const noise = (seed) => {
  const random = new Random(seed);
  return GENES.map(() => SAMPLES.map(() => 8 + random.normal()));
};
const server = useServer(async (client) => {
  await importWorld(client);
  await importTable(client, 'noise', { samples: SAMPLES, values: noise(1) });
  await importTable(client, 'other noise', { samples: SAMPLES, values: noise(2) });
  await importTable(client, 'copy', {
    samples: SAMPLES.map((sample) => ({ ...sample, name: `copy of ${sample.name}` })),
    values: noise(1),
  });
});

/** Thresholds that let the strongest tenth of the genes through, though none differs. */
const LENIENT = { geneThreshold: 1, termThreshold: 1, termCorrection: 'NONE', maxSelectedFraction: 0.1 };
const HELD_OUT = range(8).map((sample) => `S${sample}`);
async function unionOf(training) {
  const input = {
    groups: { matrix: { dataset: 'noise' }, attribute: 'class' },
    annotations: 'world',
    enrichment: LENIENT,
    training,
    randomSets: 0,
  };
  return (
    await server.result('geneSelection', input, 'subsets { id rows { nodes { labels } } classification { accuracy } }')
  ).subsets[3];
}
const groupsWith = ({ id }, attribute = 'class', dataset = 'noise') => ({
  matrix: { dataset, genesFrom: id },
  attribute,
});
const EVALUATION = 'accuracy evaluation { method reason splits { testSamples { name } } }';

describe('genes that were chosen on all samples', () => {
  let union;
  beforeAll(async () => void (union = await unionOf({})));

  test('are chosen anew in each fold of a classification, which then scores as the selection did', async () => {
    const genes = union.rows.nodes.flatMap(({ labels }) => labels);
    const pasted = await server.result(
      'classification',
      { groups: { matrix: { dataset: 'noise', genes }, attribute: 'class' } },
      'accuracy',
    );
    const input = { groups: groupsWith(union), annotations: 'world' };
    const { accuracy, evaluation } = await server.result('classification', input, EVALUATION);
    expect(pasted.accuracy).toBeGreaterThan(0.8);
    expect(accuracy).toBeLessThan(0.65);
    expect(accuracy).toBe(union.classification.accuracy);
    expect(evaluation.reason).toMatch('each fold chooses them again');
    expect((await server.ask('classification', input, 'methods { text }')).methods.text).toMatch(
      'repeated in each fold',
    );
  });

  test.each([
    ['a holdout', 'classification', () => ({ groups: groupsWith(union), training: { evaluation: 'HOLDOUT' } })],
    [
      'named test samples',
      'classification',
      () => ({ groups: groupsWith(union), training: { testSamples: HELD_OUT } }),
    ],
    ['a gene test', 'differentialExpression', () => ({ groups: groupsWith(union) })],
    [
      'a gene test of the same groups under another name',
      'differentialExpression',
      () => ({ groups: groupsWith(union, 'alias') }),
    ],
    ['an enrichment', 'enrichment', () => ({ source: { groups: groupsWith(union) }, annotations: 'world' })],
    ['another gene selection', 'geneSelection', () => ({ groups: groupsWith(union), annotations: 'world' })],
  ])('are refused for %s', async (_, analysis, input) => {
    await expect(server.ask(analysis, input())).rejects.toThrow('were chosen by "class" on 24 samples');
  });

  test('are refused when they come by way of a bicluster', async () => {
    const input = { matrix: { dataset: 'noise', genesFrom: union.id }, algorithm: 'SMOB', count: 1 };
    const [bicluster] = (await server.result('biclustering', input, 'biclusters { nodes { id } }')).biclusters.nodes;
    await expect(server.ask('classification', { groups: groupsWith(bicluster) })).rejects.toThrow(
      'run a gene selection',
    );
  });

  test.each(['differentialExpression', 'classification'])('fail %s of a copy of the samples', async (analysis) => {
    await expect(server.result(analysis, { groups: groupsWith(union, 'class', 'copy') }, 'id')).rejects.toThrow(
      'imported as another dataset',
    );
  });

  test.each([
    ['sex', 'noise'],
    ['class', 'other noise'],
  ])('may be tested by %s in %s', async (attribute, dataset) => {
    expect(
      await server.result(
        'differentialExpression',
        { groups: groupsWith(union, attribute, dataset) },
        'significantCount accounting { samplesUsed }',
      ),
    ).toEqual({
      significantCount: 0,
      accounting: { samplesUsed: 24 },
    });
  });
});

describe('genes that were chosen on some samples', () => {
  let union;
  beforeAll(async () => void (union = await unionOf({ testSamples: HELD_OUT })));

  test('are tested on the others', async () => {
    const { accounting, significantCount } = await server.result(
      'differentialExpression',
      { groups: groupsWith(union) },
      'significantCount accounting { samplesUsed notes }',
    );
    expect([significantCount, accounting]).toEqual([
      0,
      { samplesUsed: 8, notes: ['Left out, since they had a part in choosing the genes: 16 samples.'] },
    ]);
  });

  test('give a holdout only the others to test', async () => {
    const { evaluation } = await server.result(
      'classification',
      { groups: groupsWith(union), training: { evaluation: 'HOLDOUT' } },
      EVALUATION,
    );
    expect(HELD_OUT).toEqual(expect.arrayContaining(evaluation.splits[0].testSamples.map(({ name }) => name)));
  });

  test('leave those samples unscored in a prediction, though the forest was grown elsewhere', async () => {
    const { id } = await server.result(
      'classification',
      { groups: groupsWith(union, 'class', 'other noise'), annotations: 'world' },
      'id',
    );
    const { performance } = await server.result(
      'prediction',
      { forest: { stored: id }, dataset: 'copy', attribute: 'class' },
      'performance { sampleCount }',
    );
    expect(performance.sampleCount).toBe(8);
  });
});

test('a subclass of level means is not tested between the same levels', async () => {
  const input = {
    matrix: { dataset: 'planted' },
    annotations: 'world',
    columns: { meansBy: 'hours' },
    chanceRounds: 0,
  };
  const [subclass] = (await server.result('preclustering', input, 'subclasses(first: 1) { nodes { id } }')).subclasses
    .nodes;
  await expect(
    server.ask('differentialExpression', { groups: groupsWith(subclass, 'hours', 'planted') }),
  ).rejects.toThrow('were chosen by "hours"');
});
