import { Random } from '../../src/methods/Random.js';
import {
  BY_CLASS,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  PARENT_TERM,
  PLANTED,
  plantedValues,
  range,
  SAMPLES,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const TEST_SAMPLES = ['S1', 'S2', 'S13', 'S14', 'S25', 'S26'];
const select = (fields, training = {}, groups = BY_CLASS, more = {}) =>
  server.result('geneSelection', { groups, annotations: 'world', training, randomSets: 0, ...more }, fields);

describe('gene selection', () => {
  test('finds the planted genes, in six subsets that fit their Venn counts', async () => {
    const { subsets, venn } = await select(
      `subsets { kind geneCount rows(first: 1000) { nodes { labels } } classification { accuracy } }
       venn { processOnly functionOnly componentOnly processAndFunction processAndComponent functionAndComponent allThree }`,
    );
    expect(subsets.map(({ kind, geneCount, classification }) => [kind, geneCount, classification.accuracy])).toEqual([
      ['BIOLOGICAL_PROCESS', 40, 1],
      ['MOLECULAR_FUNCTION', 36, 1],
      ['CELLULAR_COMPONENT', 34, 1],
      ['UNION', 40, 1],
      ['INTERSECTION', 30, 1],
      ['ALL_GENES', 240, 1],
    ]);
    expect(subsets[3].rows.nodes.flatMap(({ labels }) => labels)).toEqual(
      [...moduleGenes(1), ...moduleGenes(2)].sort(),
    );
    expect(Object.values(venn)).toEqual([0, 0, 0, 6, 4, 0, 30]);
  });

  test('is not swayed by the values of its test samples', async () => {
    const random = new Random(2);
    const counts = plantedValues().map((row) => row.map((value) => Math.round(2 ** value)));
    const scrambled = counts.map((row) =>
      row.map((count, sample) => (SAMPLES[sample].name === 'S1' ? random.integer(1e5) : count)),
    );
    const results = [];
    for (const [dataset, values] of Object.entries({ counts, scrambled })) {
      await importTable(server, dataset, { values, kind: 'COUNTS' });
      const fields = `{ rows(first: 1000) { nodes { labels } } classification { predictions { nodes { sample { name } probabilities } } } }`;
      const { subsets, panel } = await select(
        `subsets ${fields} panel ${fields}`,
        { testSamples: TEST_SAMPLES },
        { matrix: { dataset, topVariable: 200 }, attribute: 'class' },
      );
      results.push(
        [...subsets, panel].map(({ rows, classification }) => [
          rows,
          classification.predictions.nodes.filter(({ sample }) => sample.name !== 'S1'),
        ]),
      );
    }
    expect(results[1]).toEqual(results[0]);
  });

  test('stays at chance on noise, even with thresholds that let noise through', async () => {
    const random = new Random(4);
    const samples = range(40).map((sample) => ({ name: `s${sample}`, class: 'ab'[sample % 2] }));
    await importTable(server, 'noise', { samples, values: GENES.map(() => samples.map(() => random.normal())) });
    const groups = { matrix: { dataset: 'noise' }, attribute: 'class' };
    const fields = 'emptyReason subsets { classification { accuracy } }';
    const strict = await select(fields, {}, groups);
    expect(strict.emptyReason).toBe('No gene has q below 0.05.');
    expect(strict.subsets.map(({ classification }) => classification !== null)).toEqual([
      false,
      false,
      false,
      false,
      false,
      true,
    ]);
    // Were the 24 best genes chosen on all samples, they would classify the folds at about 0.9.
    const lax = await select(`${fields} panel { id accuracy }`, {}, groups, {
      enrichment: { geneThreshold: 1, maxSelectedFraction: 0.1, termThreshold: 1, termCorrection: 'NONE' },
    });
    expect(lax.subsets[3].classification.accuracy).toBeLessThan(0.7);
    expect(lax.panel.accuracy).toBeLessThan(0.7);
    const withPanel = {
      groups: { ...groups, matrix: { ...groups.matrix, genesFrom: lax.panel.id } },
      annotations: 'world',
    };
    // Each fold chooses the panel again, and so grows the selection's own forests.
    expect(await server.result('classification', withPanel, 'accuracy')).toEqual({ accuracy: lax.panel.accuracy });
  });

  test('hands a subset to a classification, which grows the same forest', async () => {
    const training = { testSamples: TEST_SAMPLES };
    const predictions = 'predictions { nodes { probabilities } }';
    const { subsets } = await select(`subsets { id classification { ${predictions} } }`, training);
    const groups = { ...BY_CLASS, matrix: { ...PLANTED, genesFrom: subsets[4].id } };
    expect(await server.result('classification', { groups, annotations: 'world', training }, predictions)).toEqual(
      subsets[4].classification,
    );
  });

  test('ends in a panel with a marker of each class, which is a gene set like any other', async () => {
    const { panel, findings } = await select(
      `findings panel { id accuracy curve { geneCount } classification { panel { id } subset { id } }
         genes { row { labels } highestIn terms { name } substitutes { row { labels } } } }`,
    );
    expect(panel.accuracy).toBeGreaterThan(0.95);
    expect(panel.curve.map(({ geneCount }) => geneCount)).toEqual([2, 3, 4, 6, 8, 12, 16, 24, 30]);
    expect(panel.classification).toEqual({ panel: { id: panel.id }, subset: null });
    expect(new Set(panel.genes.map(({ highestIn }) => highestIn))).toEqual(new Set(['B', 'C']));
    for (const { row, highestIn, terms, substitutes } of panel.genes) {
      const module = highestIn === 'B' ? 1 : 2;
      expect(moduleGenes(module)).toEqual(
        expect.arrayContaining([...row.labels, ...substitutes.flatMap((other) => other.row.labels)]),
      );
      expect(substitutes).toHaveLength(5);
      expect(terms.map(({ name }) => name).join()).toContain(`module ${module} `);
    }
    const [gene] = panel.genes[0].row.labels;
    expect(findings.join(' ')).toMatch(new RegExp(`^A panel of ${panel.genes.length} genes .*\\(${gene}\\b`));

    const { geneSets } = await server.get(
      `{ gene(identifier: "${gene}", annotations: "world") { geneSets { nodes { id } } } }`,
    );
    expect(geneSets.nodes).toContainEqual({ id: panel.id });
    const sets = 'sets { nodes { geneSet { id } foundCount } }';
    expect((await server.result('replication', { from: panel.id, matrix: PLANTED }, sets)).sets.nodes).toEqual([
      { geneSet: { id: panel.id }, foundCount: panel.genes.length },
    ]);
    const carried = await server.result('prediction', { forest: { stored: panel.id }, ...PLANTED }, 'predictedCounts');
    expect(carried.predictedCounts).toEqual([12, 12, 12]);
  });

  test('tunes once for a holdout, and within every fold of a cross-validation', async () => {
    const fields =
      'tuning { number accuracy best forest { trees } } inFold: tuning(split: 2) { number } subsets { classification { forest { trees } } }';
    const { tuning, inFold, subsets } = await select(fields, { evaluation: 'HOLDOUT', tuningTrials: 7 });
    expect(tuning.map(({ number }) => number)).toEqual(range(7, 1));
    const best = tuning.find((trial) => trial.best);
    expect(best.accuracy).toBe(Math.max(...tuning.map(({ accuracy }) => accuracy)));
    expect(subsets.map(({ classification }) => classification.forest)).toEqual(range(6).map(() => best.forest));
    expect(inFold).toEqual([]);
    expect((await select(fields, { tuningTrials: 2 })).inFold).toEqual([{ number: 1 }, { number: 2 }]);
  });

  test('works with three samples a group', async () => {
    const sampleNames = ['S1', 'S2', 'S3', 'S13', 'S14', 'S15'];
    const { subsets } = await select(
      'subsets { classification { accuracy } }',
      {},
      { ...BY_CLASS, matrix: { ...PLANTED, sampleNames } },
    );
    expect(subsets[3].classification.accuracy).toBe(1);
  });
});

describe('classification', () => {
  const classify = (fields, training = {}, groups = BY_CLASS) =>
    server.result('classification', { groups, training }, fields);

  test('of a small study cross-validates, with a forest that can split it', async () => {
    const { evaluation, forest, predictions } = await classify(
      'evaluation { method splits { repeat } } forest { minSamplesSplit minSamplesLeaf } predictions { totalCount }',
    );
    expect(evaluation).toEqual({
      method: 'CROSS_VALIDATION',
      splits: range(15).map((split) => ({ repeat: Math.floor(split / 5) + 1 })),
    });
    expect([forest, predictions.totalCount]).toEqual([{ minSamplesSplit: 2, minSamplesLeaf: 1 }, 3 * 36]);
  });

  test('of a large study holds out 30%, with the published forest and metrics that fit its predictions', async () => {
    const random = new Random(8);
    const samples = range(200).map((sample) => ({ name: `s${sample}`, class: sample < 150 ? 'common' : 'rare' }));
    const values = range(10).map(() => samples.map((sample) => random.normal() + (sample.class === 'rare' ? 0.7 : 0)));
    await importTable(server, 'large', { labels: GENES.slice(0, 10), samples, values });
    const result = await classify(
      `evaluation { method } forest { trees maxDepth minSamplesSplit minSamplesLeaf maxFeatures bootstrap criterion } accuracy weightedF1 confusion
       classes { name support } predictions(first: 100) { nodes { actual predicted sample { attribute(name: "class") } } }`,
      {},
      { matrix: { dataset: 'large' }, attribute: 'class' },
    );
    expect(result).toMatchObject({
      evaluation: { method: 'HOLDOUT' },
      forest: {
        trees: 50,
        maxDepth: 14,
        minSamplesSplit: 9,
        minSamplesLeaf: 4,
        maxFeatures: 0.113,
        bootstrap: true,
        criterion: 'ENTROPY',
      },
      classes: [
        { name: 'common', support: 45 },
        { name: 'rare', support: 15 },
      ],
    });
    const count = (actual, predicted) =>
      result.predictions.nodes.filter((own) => own.sample.attribute === actual && own.predicted === predicted).length;
    const [[a, b], [c, d]] = ['common', 'rare'].map((actual) =>
      ['common', 'rare'].map((predicted) => count(actual, predicted)),
    );
    expect(result.confusion).toEqual([
      [a, b],
      [c, d],
    ]);
    expect(result.accuracy).toBe((a + d) / 60);
    expect(result.weightedF1).toBeCloseTo((0.75 * 2 * a) / (2 * a + b + c) + (0.25 * 2 * d) / (2 * d + b + c), 12);
  });

  test.each([
    [{ testSamples: range(12, 1).map((sample) => `S${sample}`) }, 'The split leaves "A" under 1 subject'],
    [{ testSamples: ['S99'] }, 'There is no sample "S99"'],
    [{ testFraction: 1 }, '`testFraction` must be'],
    [{ forest: { maxFeatures: 0 } }, '`maxFeatures` must be above 0'],
  ])('refuses %j', async (training, message) => {
    await expect(classify('id', training)).rejects.toThrow(message);
  });
});

describe('chance levels', () => {
  const FIELDS = 'subsets { classification { majorityRate chance { accuracies selectionHelped pValue { p } } } }';

  test('say that selection helped when random genes of the same number do worse', async () => {
    // Only module 1 differs, so that few random sets of 20 genes in 240 hold enough of it.
    const random = new Random(9);
    const samples = range(80).map((sample) => ({ name: `s${sample}`, class: sample < 48 ? 'a' : 'b' }));
    const values = GENES.map((_, gene) =>
      samples.map((sample) => random.normal() + (gene < 20 && sample.class === 'b' ? 1.2 : 0)),
    );
    await importTable(server, 'faint', { samples, values });
    const { subsets } = await select(
      FIELDS,
      { repeats: 1 },
      { matrix: { dataset: 'faint' }, attribute: 'class' },
      { randomSets: null },
    );
    expect(subsets[3].classification).toMatchObject({
      majorityRate: 0.6,
      chance: { selectionHelped: true, pValue: { p: 1 / 20 } },
    });
    expect(subsets[5].classification.chance).toBeNull();
  });

  test('say that it did not when random genes do as well', async () => {
    const { chance } = (await select(FIELDS, { testSamples: TEST_SAMPLES }, BY_CLASS, { randomSets: null })).subsets[3]
      .classification;
    expect([chance.selectionHelped, chance.pValue.p]).toEqual([
      false,
      (1 + chance.accuracies.filter((accuracy) => accuracy === 1).length) / 20,
    ]);
  });
});

describe('explanations', () => {
  const training = { testSamples: TEST_SAMPLES };
  const baseline = async (fields) =>
    (await select(`subsets { classification { ${fields} } }`, training)).subsets[5].classification;
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const closeTo = (values) => values.map((value) => expect.closeTo(value, 12));
  const explain = (sample) =>
    `explanation(sample: "${sample}") { probabilities baseValues genes { row { labels } values } terms { term { accession } values } }`;

  test('a sample’s SHAP values sum to its prediction, and onto terms', async () => {
    const { explanation, predictions } = await baseline(`${explain('S13')} predictions { nodes { probabilities } }`);
    const { probabilities, baseValues, genes, terms } = explanation;
    expect(probabilities).toEqual(predictions.nodes[2].probabilities);
    expect(baseValues.map((base, label) => base + sum(genes.map(({ values }) => values[label])))).toEqual(
      closeTo(probabilities),
    );
    const inModule = genes.filter(({ row }) => moduleGenes(1).includes(row.labels[0]));
    const { values } = terms.find(({ term }) => term.accession === moduleTerm(1));
    expect(values).toEqual(closeTo(range(3).map((label) => sum(inModule.map((gene) => gene.values[label])))));
    expect(values[1]).toBeGreaterThan(0.2);
    await expect(baseline(explain('S3'))).rejects.toThrow('"S3" is not among the samples');
  });

  test('under cross-validation, each prediction is explained by the forest of its own fold', async () => {
    const input = { groups: { ...BY_CLASS, attribute: 'batch' }, annotations: 'world', training: { repeats: 2 } };
    const { nodes } = (
      await server.result(
        'classification',
        input,
        'predictions(first: 100) { nodes { sample { name } split probabilities } }',
      )
    ).predictions;
    const own = nodes.filter(({ sample }) => sample.name === 'S7');
    expect(own[0].probabilities).not.toEqual(own[1].probabilities);
    for (const [index, { split, probabilities }] of own.entries()) {
      const { explanation } = await server.result(
        'classification',
        input,
        `explanation(sample: "S7" ${index > 0 ? `split: ${split}` : ''}) { split probabilities baseValues genes { values } }`,
      );
      const added = explanation.baseValues.map(
        (base, label) => base + sum(explanation.genes.map(({ values }) => values[label])),
      );
      expect([explanation.split, explanation.probabilities, added]).toEqual([
        split,
        probabilities,
        closeTo(probabilities),
      ]);
    }
  });

  test('another seed finds nearly the same leading genes, within the places that were stated', async () => {
    const [first, second] = await Promise.all(
      [1, 2].map((seed) =>
        server.nodes(
          'classification',
          { groups: BY_CLASS, training: { seed, repeats: 1 } },
          'geneImportance',
          'row { labels } rankRange { best worst }',
        ),
      ),
    );
    const placeOf = ({ row }) => 1 + second.findIndex((other) => other.row.labels[0] === row.labels[0]);
    const leading = first.slice(0, 20);
    expect(leading.filter((gene) => placeOf(gene) > 0 && placeOf(gene) <= 20).length).toBeGreaterThanOrEqual(16);
    const asStated = leading.filter(
      (gene) => placeOf(gene) >= gene.rankRange.best && placeOf(gene) <= gene.rankRange.worst,
    );
    expect(asStated.length).toBeGreaterThanOrEqual(15);
  });

  test('importance points to the planted genes and terms', async () => {
    const result = await baseline(
      'geneImportance(first: 1000) { nodes { row { labels } impurity shap shapByClass } } termImportance(first: 1) { nodes { term { accession } } }',
    );
    const { nodes } = result.geneImportance;
    // Module 1 marks class B and module 2 class C, so each gene moves its own class the most.
    for (const { row, shap, shapByClass } of nodes.slice(0, 10)) {
      expect(shapByClass.indexOf(Math.max(...shapByClass))).toBe(moduleGenes(1).includes(row.labels[0]) ? 1 : 2);
      expect(shap).toBeCloseTo(sum(shapByClass), 12);
    }
    expect(sum(nodes.map(({ impurity }) => impurity))).toBeCloseTo(1, 12);
    expect([...moduleGenes(1), ...moduleGenes(2)]).toEqual(
      expect.arrayContaining(nodes.slice(0, 10).map((node) => node.row.labels[0])),
    );
    expect(result.termImportance.nodes).toEqual([{ term: { accession: PARENT_TERM } }]);
  });
});

test('a methods paragraph gives the release, the counts at each step, the parameters and its references', async () => {
  const input = { groups: BY_CLASS, annotations: 'world', randomSets: 0 };
  const { text, references } = (await server.ask('geneSelection', input, 'methods { text references }', 'wait: 60'))
    .methods;
  expect(text).toMatch(
    /5-fold cross-validation, repeated 3 times.*240 rows and 36 samples.*A \(12 samples\).*Kruskal–Wallis.*release 2020-01-01.*3 of 14 biological process terms.*their union \(40 genes\).*50 trees.*Ontomics \d/,
  );
  expect(text).not.toMatch(/undefined|null|NaN/);
  const cited = new Set([...text.matchAll(/\((\p{Lu}\p{L}+)[^()]* \d{4}\)/gu)].map(([, author]) => author));
  expect(references.map((reference) => reference.split(' ')[0])).toEqual([...cited].sort());
});
