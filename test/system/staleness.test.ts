// Random edits between requests of every analysis. The yardstick is a new store that has had the edits and no run.
import { Random } from '../../src/methods/Random.js';
import { downloadsFrom } from '../support/downloads.js';
import { gaf, GENES, importTable, importWorld, moduleTerm, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { TestServer, useServer } from '../support/TestServer.js';

async function prepare(client) {
  await importWorld(client);
  const later = GENES.map((symbol, gene) => ({
    id: `T${gene + 1}`,
    symbol,
    term: moduleTerm(1 + Math.floor(gene / 30)),
  }));
  await client.import('Annotations', { file: gaf(later) }, { name: 'later', ontology: 'go' });
  const random = new Random(2);
  await importTable(client, 'second', {
    values: plantedValues().map((row) => row.map((value) => value + 0.5 * random.normal())),
  });
  for (const dataset of ['planted', 'second']) {
    await client.setAttribute(
      dataset,
      'mouse',
      Object.fromEntries(SAMPLES.map(({ name }, sample) => [name, `m${sample >> 1}`])),
    );
  }
}
const server = useServer(prepare);

/** Each takes the datasets' present names and a way to get other requests' runs, and gives its input and its answer. */
const TESTS =
  'tests(first: 5) { nodes { row { labels } statistic log2FoldChange } } design { test subject groups { name sampleCount } }';
const matrixOf = (dataset) => ({ dataset, samples: [{ attribute: 'batch', values: ['1', '2'] }] });
const groupsOf = (dataset) => ({ matrix: { dataset }, attribute: 'class' });
const QUICK = { repeats: 1, forest: { trees: 5 } };
const world = { annotations: 'world' };
const REQUESTS = {
  quality: async ([first]) => [{ matrix: matrixOf(first) }, 'samples { nodes { sample { name } scores } }'],
  preclustering: async ([first]) => [
    { matrix: { dataset: first }, ...world, columns: { meansBy: 'hours' }, chanceRounds: 0, maxClusters: 2 },
    'columns subclasses { nodes { geneCount icc } }',
  ],
  biclustering: async ([first]) => [
    { matrix: matrixOf(first), ...world, count: 2 },
    'biclusters { nodes { msr volume } }',
  ],
  differentialExpression: async ([first]) => [{ groups: groupsOf(first), ...world }, TESTS],
  enrichment: async ([, second]) => [
    { source: { groups: groupsOf(second) }, ...world },
    'terms(first: 5) { nodes { fisher { p } matched { p } } }',
  ],
  classification: async ([first]) => [
    { groups: groupsOf(first), ...world, training: QUICK },
    'accuracyInterval { lower } confusion',
  ],
  geneSelection: async ([, second]) => [
    { groups: groupsOf(second), ...world, training: { evaluation: 'HOLDOUT', forest: QUICK.forest }, randomSets: 0 },
    'subsets { geneCount classification { accuracyInterval { lower } confusion } }',
  ],
  releaseComparison: async ([first]) => [
    { source: { groups: groupsOf(first) }, before: 'world', after: 'later' },
    'terms(first: 5) { nodes { before { fisher { p } } } }',
  ],
  comparison: async (names) => [
    { contrasts: names.map(groupsOf), ...world },
    'notes terms(first: 5) { nodes { combined { p } } }',
  ],
  replication: async ([, second], idOf) => [
    { from: await idOf('biclustering'), matrix: { dataset: second }, randomSets: 99 },
    'sets { nodes { coherence } }',
  ],
  matching: async (_, idOf) => [
    { first: await idOf('biclustering'), second: await idOf('preclustering') },
    'matches { nodes { jaccard } }',
  ],
  prediction: async ([, second], idOf) => [
    { forest: { stored: await idOf('classification') }, dataset: second, attribute: 'class' },
    'notes performance { accuracyInterval { lower } confusion }',
  ],
};

/** By analysis: the run's id, and its answer or else the refusal. */
async function askAll(client, names) {
  const outcomes = {};
  async function idOf(analysis) {
    const { id, answer } = await outcomes[analysis];
    if (!id) throw new Error(answer);
    return id;
  }
  for (const [analysis, request] of Object.entries(REQUESTS)) {
    outcomes[analysis] = request(names, idOf)
      .then(async ([input, fields]) => ({
        answer: await client.result(analysis, input, fields),
        id: (await client.ask(analysis, input)).id,
      }))
      .catch((error) => ({ answer: error.message, id: null }));
  }
  return Object.fromEntries(
    await Promise.all(Object.entries(outcomes).map(async ([name, outcome]) => [name, await outcome])),
  );
}

/** Each gives a mutation of this dataset. */
const EDITS = {
  subject: (name, { step }) =>
    `updateDataset(name: "${name}", changes: { subject: ${step % 3 === 2 ? null : '"mouse"'} }) { id }`,
  value: (name, { random }) =>
    `setAttribute(dataset: "${name}", attribute: "class", values: [{ sample: "S${1 + random.integer(36)}", value: null }]) { name }`,
  reference: (name, { random }) =>
    `updateAttribute(dataset: "${name}", attribute: "class", changes: { reference: "${'BC'[random.integer(2)]}" }) { name }`,
  filtered: (name, { random }) =>
    `setAttribute(dataset: "${name}", attribute: "batch", values: [{ sample: "S${1 + random.integer(4)}", value: "3" }]) { name }`,
  unused: (name, { step }) =>
    `setAttribute(dataset: "${name}", attribute: "note", values: [{ sample: "S1", value: "${step}" }]) { name }`,
  name: (name) => `updateDataset(name: "${name}", changes: { name: "${name} anew" }) { id }`,
  deletion: (name) => `deleteAttribute(dataset: "${name}", attribute: "hours") { deleted }`,
};

test('after random edits, every answer is that of a new store, and a run is outdated exactly when asking again gives another', async () => {
  const random = new Random(Number(process.env.STALENESS_SEED ?? 1));
  const names = ['planted', 'second'];
  const waiting = random.shuffle(Object.keys(EDITS).flatMap((kind) => [0, 1].map((dataset) => ({ kind, dataset }))));
  const history = [];
  const rounds = [await askAll(server, names)];
  expect(Object.entries(rounds[0]).filter(([, { id }]) => !id)).toEqual([]);
  const verdicts = new Set();

  while (waiting.length > 0) {
    for (const { kind, dataset } of waiting.splice(0, 2)) {
      history.push(`mutation { ${EDITS[kind](names[dataset], { random, step: history.length })} }`);
      await server.get(history.at(-1));
      if (kind === 'name') names[dataset] += ' anew';
    }
    const listed = (await server.get('{ runs(filter: { outdated: true }, first: 1000) { nodes { id } } }')).nodes.map(
      ({ id }) => id,
    );
    const latest = await askAll(server, names);
    for (const [analysis, { id }] of rounds.flatMap(Object.entries).filter(([, { id }]) => id)) {
      const outdated = latest[analysis].id !== id;
      const stored = await server.get(`{ run(id: "${id}") { outdated } }`);
      expect([history, analysis, stored.outdated, listed.includes(id)]).toEqual([
        history,
        analysis,
        outdated,
        outdated,
      ]);
      if (rounds.at(-1)[analysis].id === id) verdicts.add(outdated);
    }
    rounds.push(latest);

    const fresh = await new TestServer([], { ONTOMICS_THREADS: '1' }).start();
    try {
      await prepare(fresh);
      for (const mutation of history) await fresh.get(mutation);
      const answersOf = (outcomes) => Object.entries(outcomes).map(([analysis, { answer }]) => [analysis, answer]);
      expect([history, answersOf(latest)]).toEqual([history, answersOf(await askAll(fresh, names))]);
    } finally {
      await fresh.stop();
    }
  }
  expect(verdicts).toEqual(new Set([true, false]));
}, 600_000);

describe('in a dataset of its own', () => {
  const input = (dataset, more = {}) => ({ groups: { matrix: { dataset }, attribute: 'class', ...more } });
  const ask = (own) => server.ask('differentialExpression', own, 'id outdated', 'wait: 60');
  const change = (name, changes) =>
    server.get(`mutation { updateDataset(name: "${name}", changes: { ${changes} }) { id } }`);
  const isOutdated = async (id) => (await server.get(`{ run(id: "${id}") { outdated } }`)).outdated;

  test('a run is current again when the edit is undone, and for whoever names the old subject', async () => {
    await importTable(server, 'undone');
    const { id } = await ask(input('undone'));
    const seen = [];
    for (const subject of ['"batch"', 'null', '"batch"']) {
      await change('undone', `subject: ${subject}`);
      seen.push(await isOutdated(id));
    }
    expect(seen).toEqual([true, false, true]);
    expect(await ask(input('undone', { independent: true }))).toEqual({ id, outdated: false });
  });

  test('a run that took its genes from an outdated one is outdated', async () => {
    await importTable(server, 'source');
    const found = await server.result(
      'biclustering',
      { matrix: matrixOf('source'), count: 1 },
      'biclusters { nodes { id } }',
    );
    const { id } = await server.ask('quality', {
      matrix: { dataset: 'source', genesFrom: found.biclusters.nodes[0].id },
    });
    expect(await isOutdated(id)).toBe(false);
    await server.setAttribute('source', 'batch', { S1: '3' });
    expect(await isOutdated(id)).toBe(true);
  });

  test('a correction of the kind of values outdates a run, and withholds the matrix that it can no longer make', async () => {
    await importTable(server, 'corrected');
    const { id } = await ask(input('corrected'));
    await change('corrected', 'values: LINEAR');
    expect(await isOutdated(id)).toBe(true);
    await expect(downloadsFrom(server, {}).fileOf(id, 'matrix.tsv')).rejects.toThrow('was corrected after this run');
    expect((await ask(input('corrected'))).id).not.toBe(id);
  });

  test('an attribute named __proto__ outdates a run like any other', async () => {
    await importTable(server, 'odd');
    await server.setAttribute(
      'odd',
      '__proto__',
      Object.fromEntries(SAMPLES.map((sample) => [sample.name, sample.class])),
    );
    const { id } = await ask(input('odd', { attribute: '__proto__' }));
    await server.setAttribute('odd', '__proto__', { S1: 'B' });
    expect(await isOutdated(id)).toBe(true);
  });

  test('an attribute named sample keeps its name in a download', async () => {
    await server.setAttribute('odd', 'sample', { S1: 'tube 7' });
    expect(
      (await downloadsFrom(server, {}).tableOf((await server.get('{ dataset(name: "odd") { id } }')).id, 'samples'))[0],
    ).toMatchObject({ sample_: 'S1', sample: 'tube 7' });
  });

  test('what a run was asked leaves automatic choices open, and follows a new name', async () => {
    await importTable(server, 'before');
    const { id } = await ask(input('before'));
    await change('before', 'name: "after"');
    const { askedInput, input: resolved } = (
      await server.get(`{ run(id: "${id}") { provenance { askedInput input } } }`)
    ).provenance;
    expect([askedInput.groups.test, resolved.groups.test]).toEqual([undefined, 'KRUSKAL_WALLIS']);
    expect(await ask(askedInput)).toEqual({ id, outdated: false });
  });
});
