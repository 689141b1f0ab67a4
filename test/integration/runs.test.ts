import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { eventually } from '../support/commands.js';
import { BY_CLASS, endless, importTable, importWorld, PLANTED, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const run = (id, fields = 'status', wait = 0) => server.get(`{ run(id: "${id}", wait: ${wait}) { ${fields} } }`);
const change = (mutation, id, fields = '{ status }') => server.get(`mutation { ${mutation}(id: "${id}") ${fields} }`);
const finished = (analysis, input, fields = 'id status') => server.ask(analysis, input, fields, 'wait: 60');
const runCount = async () => (await server.get('{ runs { totalCount } }')).totalCount;
const groupsOf = (dataset) => ({ groups: { matrix: { dataset }, attribute: 'class' } });

describe('equal requests', () => {
  test('20 at once make one run, computed once', async () => {
    const before = await runCount();
    const input = { groups: BY_CLASS, annotations: 'world', training: { evaluation: 'HOLDOUT' } };
    const runs = await Promise.all(
      range(20).map(() => finished('geneSelection', input, 'id status provenance { attempts }')),
    );
    expect(runs).toEqual(range(20).map(() => ({ id: runs[0].id, status: 'SUCCEEDED', provenance: { attempts: 1 } })));
    // The selection, its enrichment and that one's differential expression.
    expect(await runCount()).toBe(before + 3);
  });

  test('are those that differ only in defaults and in the order of sets', async () => {
    const matrix = { ...PLANTED, genes: ['GENE1', 'GENE2'], samples: [{ attribute: 'batch', values: ['1', '2'] }] };
    const { id, provenance } = await server.ask(
      'differentialExpression',
      { groups: { ...BY_CLASS, matrix } },
      'id provenance { input }',
    );
    const spelt = {
      ...PLANTED,
      genes: ['GENE2', 'GENE1', 'GENE2'],
      samples: [{ attribute: 'batch', values: ['2', '1'] }],
      maxMissing: 0.2,
    };
    const groups = {
      ...BY_CLASS,
      matrix: spelt,
      levels: ['A', 'B', 'C'],
      test: 'MODERATED',
      independent: true,
      adjustFor: [],
    };
    expect((await server.ask('differentialExpression', { groups })).id).toBe(id);
    expect(provenance.input.groups).toMatchObject({ levels: ['A', 'B', 'C'], test: 'MODERATED' });
    expect(
      (await server.ask('differentialExpression', { groups: { ...groups, levels: ['B', 'A', 'C'] } })).id,
    ).not.toBe(id);
  });

  test.each([
    ['quality', { matrix: PLANTED }],
    ['preclustering', { matrix: PLANTED, annotations: 'world', columns: { meansBy: 'hours' }, chanceRounds: 0 }],
    ['biclustering', { matrix: PLANTED, count: 1 }],
    ['enrichment', { source: { scores: [{ gene: 'GENE1', p: 0.1 }] }, annotations: 'world' }],
    ['enrichment', { source: { list: { genes: ['GENE1'], universeFrom: PLANTED } }, annotations: 'world' }],
    ['classification', { groups: BY_CLASS }],
    ['geneSelection', { groups: BY_CLASS, annotations: 'world', training: { testSamples: ['S1', 'S13', 'S25'] } }],
  ])('include the stored input of a %s, sent again', async (analysis, input) => {
    const { id, provenance } = await server.ask(analysis, input, 'id provenance { input }');
    expect(await server.ask(analysis, provenance.input, 'id', 'start: false')).toEqual({ id });
  });

  test('share their stages', async () => {
    const tests = await finished('differentialExpression', { groups: BY_CLASS, annotations: 'world' });
    for (const minTermSize of [5, 6]) {
      const input = { source: { groups: BY_CLASS }, annotations: 'world', settings: { minTermSize } };
      expect((await finished('enrichment', input, 'stages { id provenance { attempts } }')).stages).toEqual([
        { id: tests.id, provenance: { attempts: 1 } },
      ]);
    }
  });
});

test('`start: false` and invalid input queue nothing', async () => {
  const before = await runCount();
  expect(await server.ask('biclustering', { matrix: PLANTED, seed: 99 }, 'id', 'start: false')).toBeNull();
  await expect(server.ask('biclustering', { matrix: PLANTED, count: 0 })).rejects.toThrow(
    '`count` must be from 1 to 1,000, not 0.',
  );
  await expect(server.ask('biclustering', { matrix: { dataset: 'plantd' } })).rejects.toThrow(
    /NOT_FOUND.*Did you mean "planted"/,
  );
  expect(await runCount()).toBe(before);
});

test('a run records what it read', async () => {
  const fields = 'provenance { seed methodVersion seconds sources { kind name digest } attributes { name values } }';
  const { provenance } = await finished(
    'classification',
    { groups: BY_CLASS, annotations: 'world', training: { seed: 7 } },
    fields,
  );
  const { dataset, annotationSets } = (
    await server.send('{ dataset(name: "planted") { digest } annotationSets { digest ontology { digest } } }')
  ).data;
  expect(provenance).toMatchObject({
    seed: 7,
    methodVersion: 2,
    sources: [
      { kind: 'DATASET', name: 'planted', digest: dataset.digest },
      { kind: 'ATTRIBUTE', name: 'class' },
      { kind: 'ANNOTATIONS', name: 'world', digest: annotationSets[0].digest },
      { kind: 'ONTOLOGY', name: 'go', digest: annotationSets[0].ontology.digest },
    ],
    attributes: [{ name: 'class', values: [...'A'.repeat(12), ...'B'.repeat(12), ...'C'.repeat(12)] }],
  });
  expect(provenance.seconds).toBeGreaterThan(0);
});

describe('a run is outdated', () => {
  test('by an edit of an attribute that it used, and by no other edit', async () => {
    await importTable(server, 'edited');
    const { id } = await finished('differentialExpression', groupsOf('edited'));
    await server.setAttribute('edited', 'batch', { S1: '3' });
    await server.get('mutation { updateDataset(name: "edited", changes: { name: "renamed" }) { id } }');
    expect(await server.ask('differentialExpression', groupsOf('renamed'), 'id outdated')).toEqual({
      id,
      outdated: false,
    });

    await server.setAttribute('renamed', 'class', { S1: 'B' });
    expect((await server.ask('differentialExpression', groupsOf('renamed'))).id).not.toBe(id);
    const old = await run(
      id,
      'outdated ... on DifferentialExpressionRun { result { design { groups { sampleCount } } } }',
    );
    expect(old).toEqual({ outdated: true, result: { design: { groups: range(3).map(() => ({ sampleCount: 12 })) } } });
    expect(await server.get('{ runs(filter: { outdated: true, dataset: "renamed" }) { nodes { id } } }')).toEqual({
      nodes: [{ id }],
    });

    await server.setAttribute('renamed', 'class', { S1: 'A' });
    expect(await server.ask('differentialExpression', groupsOf('renamed'), 'id outdated')).toEqual({
      id,
      outdated: false,
    });
  });

  test('by a new method version, under which it is never computed', async () => {
    const { id } = await server.ask('biclustering', endless(5));
    await change('cancelRun', id);
    await server.sql(`UPDATE "Run" SET "methodVersions" = '{"BICLUSTERING": 0}' WHERE id = $1`, [id.split('_')[1]]);
    await change('retryRun', id);
    expect(await run(id, 'outdated error { code retryable }', 60)).toEqual({
      outdated: true,
      error: { code: 'OUTDATED', retryable: false },
    });
  });
});

test('a subscription sends the present state, rising progress, and the result', async () => {
  const sockets = createClient({ url: `${server.url.replace('http', 'ws')}/graphql`, webSocketImpl: WebSocket });
  const follow = async (id) => {
    const query = `subscription { runChanged(id: "${id}") { status progress ... on BiclusteringRun { result { biclusters { totalCount } } } } }`;
    const states = [];
    for await (const { data, errors } of sockets.iterate({ query }))
      states.push(data?.runChanged ?? errors[0].extensions.code);
    return states;
  };
  const { id } = await server.ask('biclustering', { matrix: PLANTED, algorithm: 'SMOB', count: 15 });
  const states = await follow(id);
  const last = { status: 'SUCCEEDED', progress: 1, result: { biclusters: { totalCount: 15 } } };
  expect(states.at(-1)).toEqual(last);
  const progress = states.map((state) => state.progress);
  expect(progress).toEqual(progress.toSorted((first, second) => first - second));
  expect(progress.some((fraction) => fraction > 0 && fraction < 1)).toBe(true);
  expect(await follow(id)).toEqual([last]);
  expect(await follow('run_999999')).toEqual(['NOT_FOUND']);
  await sockets.dispose();
});

describe('deleting', () => {
  test('a run that others rest on needs `dependents`', async () => {
    await importTable(server, 'staged');
    const input = { source: groupsOf('staged'), annotations: 'world' };
    const { id, stages } = await finished('enrichment', input, 'id stages { id }');
    await expect(change('deleteRun', stages[0].id, '')).rejects.toThrow(/IN_USE.*a stage of 1 other run/);
    await server.get(`mutation { deleteRun(id: "${stages[0].id}", dependents: true) }`);
    expect(await run(id)).toBeNull();
    expect((await server.ask('enrichment', input)).id).not.toBe(id);
  });

  test('a study says what it takes, and takes a running run too', async () => {
    await importTable(server, 'doomed', { study: 'short-lived' });
    const done = await finished('geneSelection', {
      ...groupsOf('doomed'),
      annotations: 'world',
      training: { evaluation: 'HOLDOUT' },
    });
    const running = await server.ask('biclustering', { ...endless(2), matrix: { dataset: 'doomed' } });
    await eventually(async () => (await run(running.id)).status === 'RUNNING');
    const remove = (dryRun) =>
      server.get(`mutation { deleteStudy(name: "short-lived", dryRun: ${dryRun}) { summary datasets runs } }`);
    expect(await remove(true)).toEqual({
      summary: 'Would delete the study "short-lived" with 1 dataset, 36 samples, and 4 runs.',
      datasets: ['doomed'],
      runs: expect.arrayContaining([done.id, running.id]),
    });
    expect(await run(done.id)).toEqual({ status: 'SUCCEEDED' });
    expect((await remove(false)).summary).toMatch(/^Deleted/);
    expect([await run(done.id), await run(running.id), await server.get('{ dataset(name: "doomed") { id } }')]).toEqual(
      [null, null, null],
    );
  });

  test('an ontology takes its annotation sets and only their runs', async () => {
    const { annotationSets } = await server.get('mutation { deleteOntology(name: "go") { annotationSets } }');
    expect(annotationSets).toEqual(['world']);
    const { nodes } = await server.get('{ runs(first: 1000) { nodes { annotations { name } } } }');
    expect(new Set(nodes.map(({ annotations }) => annotations))).toEqual(new Set([null]));
    expect(await server.sql('SELECT id FROM "Gene" UNION ALL SELECT id FROM "Term"')).toEqual([]);
  });
});
