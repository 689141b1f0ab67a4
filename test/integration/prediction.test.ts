import { Random } from '../../src/methods/Random.js';
import { BY_CLASS, GENES, importTable, importWorld, plantedValues, range, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const TEST_SAMPLES = ['S1', 'S2', 'S13', 'S14', 'S25', 'S26'];
const PREDICTIONS = 'predictions { nodes { sample { name } probabilities } }';
const SCORES = 'notes performance { sampleCount balancedAccuracy rocAreas confusion }';

const train = (groups = BY_CLASS, more = {}) =>
  server.result(
    'classification',
    { groups, annotations: 'world', training: { testSamples: TEST_SAMPLES }, ...more },
    `id ${PREDICTIONS}`,
  );
const predict = (input, fields = SCORES) => server.result('prediction', input, fields);

/** The planted pattern with noise of its own, as a second study would measure it. */
function repeatStudy(transform = (value) => value) {
  const random = new Random(7);
  return plantedValues().map((row) => row.map((value, sample) => transform(value + 0.3 * random.normal(), sample)));
}

describe('a stored forest', () => {
  const random = new Random(3);
  const withGaps = plantedValues().map((row) => row.map((value) => (random.uniform() < 0.05 ? null : value)));
  const counts = plantedValues().map((row) => row.map((value) => Math.round(2 ** value)));
  const twice = GENES.map((_, gene) => GENES[gene >> 1]);
  test.each([
    ['missing values', { values: withGaps }, {}],
    ['counts under TMM', { values: counts, kind: 'COUNTS' }, {}],
    ['two rows a gene', { labels: twice }, {}],
    ['repeated labels without genes', { labels: twice }, { annotations: null }],
    ['ranks', { values: withGaps }, { scale: 'RANKS' }],
    ['pairs', { values: withGaps }, { scale: 'PAIRS' }],
    ['pairs, and two rows a gene', { labels: twice }, { scale: 'PAIRS' }],
    ['pairs of summed counts', { labels: twice, values: counts, kind: 'COUNTS' }, { scale: 'PAIRS' }],
  ])('says of its test samples what it said when it was grown, with %s', async (dataset, table, options) => {
    await importTable(server, dataset, table);
    const { id, predictions } = await train({ matrix: { dataset }, attribute: 'class' }, options);
    const again = await predict({ forest: { stored: id }, dataset, sampleNames: TEST_SAMPLES }, PREDICTIONS);
    expect(again.predictions).toEqual(predictions);
  });

  test('is not scored on copies of those samples, under other names and on another scale', async () => {
    const order = range(36).reverse();
    const samples = order.map((sample) => ({ name: `copy ${sample}`, class: SAMPLES[sample].class }));
    const values = plantedValues().map((row) => order.map((sample) => 2 ** row[sample] - 1));
    await importTable(server, 'copied', { samples, values, kind: 'LINEAR' });
    const { predictions } = await predict(
      { forest: { stored: (await train()).id }, dataset: 'copied', attribute: 'class' },
      'predictions { nodes { seen } }',
    );
    expect(predictions.nodes.map(({ seen }) => seen)).toEqual(
      order.map((sample) => !TEST_SAMPLES.includes(SAMPLES[sample].name)),
    );
  });

  test('is not scored on a level that is said to be no class, whatever its name', async () => {
    const input = { forest: { stored: (await train()).id }, dataset: 'planted', attribute: 'class' };
    const { performance } = await predict({ ...input, classes: [{ level: 'B', class: null }] });
    expect(performance.confusion).toEqual([
      [2, 0, 0],
      [0, 0, 0],
      [0, 0, 2],
    ]);
  });

  test('is not scored on the samples that it was grown on', async () => {
    const { id } = await train();
    expect(await predict({ forest: { stored: id }, dataset: 'planted', attribute: 'class' })).toMatchObject({
      notes: ['Not scored, since they or their subjects had a part in making the forest: 30 samples.'],
      performance: { sampleCount: 6 },
    });
  });

  test('classifies a second study that names its genes and classes otherwise', async () => {
    const samples = SAMPLES.map(({ name, class: own }) => ({ name, type: { A: 'a', B: 'second', C: 'other' }[own] }));
    await importTable(server, 'second', {
      labels: range(240, 1).map((n) => `OLD${n}`),
      samples,
      values: repeatStudy(),
    });
    const input = { forest: { stored: (await train()).id }, dataset: 'second', attribute: 'type' };
    expect(
      await predict({ ...input, classes: [{ level: 'second', class: 'B' }] }, `${SCORES} predictedCounts`),
    ).toEqual({
      notes: ['Not scored, since they are no class of the forest: "other".'],
      predictedCounts: [12, 12, 12],
      performance: {
        sampleCount: 24,
        balancedAccuracy: 1,
        rocAreas: [1, 1, null],
        confusion: [
          [12, 0, 0],
          [0, 12, 0],
          [0, 0, 0],
        ],
      },
    });
    await expect(predict({ ...input, classes: [{ level: 'second', class: 'D' }] })).rejects.toThrow('no class "D"');
    await expect(predict({ ...input, samples: [{ attribute: 'type', values: ['other'] }] })).rejects.toThrow(
      'Say which is which',
    );
  });

  test('keeps to the probe that it was grown on, though another is higher in the new samples', async () => {
    const labels = [...GENES, ...range(40, 1).map((n) => `OLD${n}`)];
    const values = [...repeatStudy(), ...range(40).map(() => SAMPLES.map(() => 14))];
    await importTable(server, 'more probes', { labels, values });
    const { performance } = await predict({
      forest: { stored: (await train()).id },
      dataset: 'more probes',
      attribute: 'class',
    });
    expect(performance.balancedAccuracy).toBe(1);
  });

  test.each([
    ['shifted', { values: repeatStudy((value) => value + 2) }, "is not on the forest's scale"],
    ['counted', { values: counts, kind: 'COUNTS' }, '"counted" holds counts'],
    ['partial', { labels: GENES.slice(20), values: repeatStudy().slice(20) }, 'that the forest splits on'],
  ])('refuses %s values', async (dataset, table, message) => {
    await importTable(server, dataset, table);
    await expect(predict({ forest: { stored: (await train()).id }, dataset })).rejects.toThrow(message);
  });

  test('classifies a study in which every gene has a bias of its own, once genes are standardised', async () => {
    const values = repeatStudy().map((row, gene) => row.map((value) => value + 3 * (gene % 3)));
    await importTable(server, 'biased', { values });
    const input = { forest: { stored: (await train()).id }, dataset: 'biased', attribute: 'class' };
    await expect(predict(input)).rejects.toThrow("is not on the forest's scale");
    expect((await predict({ ...input, standardizeGenes: true })).performance.balancedAccuracy).toBe(1);
  });

  test('is found from its genes and terms', async () => {
    const { id } = await train();
    const forests = 'importances(first: 100) { nodes { classification { id } } }';
    const gene = await server.get(`{ gene(identifier: "GENE1", annotations: "world") { ${forests} } }`);
    const term = await server.get(`{ term(accession: "GO:1000001", ontology: "go") { ${forests} } }`);
    expect(gene.importances.nodes).toContainEqual({ classification: { id } });
    expect(term.importances.nodes).toContainEqual({ classification: { id } });
  });
});

test('a forest on pairs crosses to a platform with other genes, whose samples each have a scale of their own', async () => {
  const values = repeatStudy((value, sample) => Number(((1 + sample) * 1.5 ** value).toFixed(3)));
  const isShared = (_, gene) => gene % 4 !== 0;
  await importTable(server, 'platform', {
    labels: GENES.filter(isShared),
    values: values.filter(isShared),
    kind: 'LINEAR',
  });
  const input = {
    forest: { trainedOn: { groups: BY_CLASS, annotations: 'world' } },
    dataset: 'platform',
    attribute: 'class',
  };
  expect(await predict(input, `scale coverage { offeredGenes sharedGenes importance } ${SCORES}`)).toMatchObject({
    scale: 'PAIRS',
    coverage: { offeredGenes: 180, sharedGenes: 180, importance: 1 },
    performance: { sampleCount: 36, balancedAccuracy: 1 },
  });
  const line =
    'run prediction --train-on planted --train-attribute class --annotations world --dataset platform --attribute class';
  expect(await server.output(...line.split(' '))).toMatch(/already stored[^]*Predicted: 12 A, 12 B, 12 C/);
});

test('a forest on pairs reads a sample alike alone and with others, whichever of two probes is higher in those', async () => {
  const values = [...repeatStudy(), ...range(40).map(() => SAMPLES.map((_, sample) => (sample === 12 ? 0 : 14)))];
  const labels = [...range(240, 1).map((n) => `OLD${n}`), ...range(40, 1).map((n) => `T${n}`)];
  await importTable(server, 'two probes', { labels, values });
  const input = { forest: { stored: (await train(BY_CLASS, { scale: 'PAIRS' })).id }, dataset: 'two probes' };
  const [together, alone] = await Promise.all(
    [input, { ...input, sampleNames: ['S13'] }].map((one) => predict(one, PREDICTIONS)),
  );
  expect(alone.predictions.nodes).toEqual([together.predictions.nodes[12]]);
  expect(alone.predictions.nodes[0].probabilities[1]).toBeGreaterThan(0.8);
  await expect(predict({ ...input, standardizeGenes: true })).rejects.toThrow('takes no `standardizeGenes`');
});

test('the genes of a forest on pairs share its explanation, which adds up to its prediction', async () => {
  const { explanation, predictions } = await server.result(
    'classification',
    { groups: BY_CLASS, annotations: 'world', training: { testSamples: TEST_SAMPLES }, scale: 'PAIRS' },
    `explanation(sample: "S13") { baseValues genes { values } } ${PREDICTIONS}`,
  );
  const sums = explanation.baseValues.map((base, label) =>
    explanation.genes.reduce((sum, { values }) => sum + values[label], base),
  );
  expect(sums).toEqual(predictions.nodes[2].probabilities.map((probability) => expect.closeTo(probability, 9)));
});

test('a panel crosses to another platform, with a warning that its genes are few', async () => {
  const selection = { groups: BY_CLASS, annotations: 'world', randomSets: 0, training: { testSamples: TEST_SAMPLES } };
  const { panel } = await server.result('geneSelection', selection, 'panel { id geneCount }');
  await importTable(server, 'doubled', { values: repeatStudy((value) => 2 * value) });
  // In class A the panel's genes are level with each other, so their order cannot tell it.
  const groups = { ...BY_CLASS, levels: ['B', 'C'], matrix: { dataset: 'planted', genesFrom: panel.id } };
  const forest = { trainedOn: { groups, annotations: 'world', training: { repeats: 1, forest: { trees: 50 } } } };
  const { notes, performance } = await predict({ forest, dataset: 'doubled', attribute: 'class' });
  expect(performance.balancedAccuracy).toBeGreaterThan(0.9);
  expect(notes.at(-1)).toContain(`rests on ${panel.geneCount} genes`);
});
