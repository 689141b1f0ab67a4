import { Random } from '../../src/methods/Random.js';
import { GENES, importTable, importWorld, PLANTED, plantedValues, range, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

/** 12 patients, each seen 3 times in one class. Patients differ much; `arm` and `visit` change nothing. */
const VISITS = SAMPLES.map(({ name }, sample) => ({
  name,
  patient: `P${Math.floor(sample / 3)}`,
  arm: sample < 18 ? 'placebo' : 'drug',
  visit: ['first', 'second', 'third'][sample % 3],
  site: sample < 18 ? 'north' : 'south',
  plate: sample < 15 ? 1 : 2,
  odd: sample === 0 ? 'alone' : `rest${Math.floor(sample / 3) % 2}`,
  mixed: sample < 18 ? `placebo ${sample % 3}` : 'drug',
  barcode: `B${sample}`,
}));

const server = useServer(async (client) => {
  await importWorld(client);
  const random = new Random(5);
  const values = GENES.map(() =>
    range(12)
      .flatMap(() => range(3).fill(2 * random.normal()))
      .map((level) => level + 0.3 * random.normal()),
  );
  await importTable(client, 'visits', { samples: VISITS, values });
});
const groupsOf = (attribute, more = {}) => ({ matrix: { dataset: 'visits' }, attribute, ...more });
const design = (groups, fields = 'test') =>
  server.get(`query ($groups: GroupsInput!) { design(groups: $groups) { ${fields} } }`, { groups });
const significant = async (groups) =>
  (await server.result('differentialExpression', { groups }, 'significantCount')).significantCount;

describe('subjects', () => {
  test('are averaged when groups lie between them, which avoids false findings', async () => {
    expect(
      await design(groupsOf('arm'), 'subject subjectUse test testReason groups { name sampleCount subjectCount }'),
    ).toEqual({
      subject: 'patient',
      subjectUse: 'AVERAGED',
      test: 'MODERATED',
      testReason: 'The smallest group, "drug", has 6 subjects; under 10, a rank test has too little power.',
      groups: ['drug', 'placebo'].map((name) => ({ name, sampleCount: 18, subjectCount: 6 })),
    });
    expect(await significant(groupsOf('arm'))).toBe(0);
    expect(await significant(groupsOf('arm', { independent: true }))).toBeGreaterThan(10);
  });

  test('are a covariate when groups lie within them', async () => {
    expect(await design(groupsOf('visit'), 'subjectUse test')).toEqual({ subjectUse: 'COVARIATE', test: 'MODERATED' });
    expect(await design(groupsOf('visit', { independent: true }), 'subjectUse test')).toEqual({
      subjectUse: 'NONE',
      test: 'KRUSKAL_WALLIS',
    });
  });

  test('stay on one side of every split', async () => {
    for (const training of [{}, { evaluation: 'HOLDOUT' }]) {
      const patients = 'attribute(name: "patient")';
      const { evaluation } = await server.result(
        'classification',
        { groups: groupsOf('arm'), training },
        `evaluation { splits { trainingSamples { ${patients} } testSamples { ${patients} } } }`,
      );
      for (const { trainingSamples, testSamples } of evaluation.splits) {
        expect(trainingSamples.length + testSamples.length).toBe(36);
        expect(trainingSamples).not.toEqual(expect.arrayContaining([testSamples[0]]));
        expect(new Set([...trainingSamples, ...testSamples].map(({ attribute }) => attribute)).size * 3).toBe(36);
        expect(new Set(testSamples.map(({ attribute }) => attribute)).size * 3).toBe(testSamples.length);
      }
    }
    await expect(
      server.ask('classification', { groups: groupsOf('arm'), training: { testSamples: ['S1', 'S2'] } }),
    ).rejects.toThrow('on both sides. Add "S3"');
  });

  test('can be marked later', async () => {
    const mark = (subject) =>
      server.get(`mutation { updateDataset(name: "planted", changes: { subject: ${subject} }) { subject } }`);
    await mark('"batch"');
    expect(await design({ matrix: PLANTED, attribute: 'class' }, 'subjectUse')).toEqual({ subjectUse: 'COVARIATE' });
    await mark('null');
    expect(await design({ matrix: PLANTED, attribute: 'class' }, 'subjectUse')).toEqual({ subjectUse: 'NONE' });
  });
});

test('an attribute that pairs the samples is offered, also where one lacks its partner', async () => {
  const samples = SAMPLES.slice(0, 11).map(({ name }, sample) => ({
    name,
    arm: 'ab'[sample % 2],
    line: 101 + (sample >> 1),
    site: sample % 3,
    barcode: `B${sample}`,
  }));
  await importTable(server, 'pairs', { samples, values: plantedValues().map((row) => row.slice(0, 11)) });
  const groups = { matrix: { dataset: 'pairs' }, attribute: 'arm' };
  expect(await design(groups, 'pairings')).toEqual({ pairings: ['line'] });
  expect(await design({ ...groups, subject: 'line' }, 'pairings')).toEqual({ pairings: [] });
  expect(await server.output(...'design --dataset pairs --attribute arm'.split(' '))).toMatch('add --subject line');
});

test('the attributes that go with the groups are reported', async () => {
  const { associations } = await design(groupsOf('arm'), 'associations { attribute confounded }');
  expect(associations).toEqual(
    expect.arrayContaining([
      { attribute: 'site', confounded: true },
      { attribute: 'plate', confounded: false },
    ]),
  );
  expect(associations.map(({ attribute }) => attribute)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/visit|barcode|patient/)]),
  );
});

test.each([
  [
    'one group',
    groupsOf('arm', { levels: ['drug'] }),
    /only the level "drug" of "arm".*Other attributes with groups are/,
  ],
  [
    'a class of one',
    groupsOf('odd', { independent: true }),
    /"alone" has 1 sample\. Choose `levels` among "rest0", "rest1"/,
  ],
  ['a class of one subject', groupsOf('patient'), /"P0" has 1 subject.*`independent: true`/],
  ['a level per sample', groupsOf('barcode'), /a different level for each sample/],
  ['a misspelt attribute', groupsOf('Arm'), /no sample attribute "Arm"\. Did you mean "arm"\? The choices are/],
  ['a misspelt level', groupsOf('arm', { levels: ['drug', 'placbo'] }), /Did you mean "placebo"/],
  [
    'a confounded covariate',
    groupsOf('arm', { adjustFor: ['plate', 'site'] }),
    /CONFOUNDED_DESIGN: "arm" is completely confounded with "site":/,
  ],
  [
    'groups both within and between subjects',
    groupsOf('mixed'),
    /CONFOUNDED_DESIGN: Some groups of "mixed" lie within subjects/,
  ],
  ['a rank test of pairs', groupsOf('visit', { test: 'KRUSKAL_WALLIS' }), /within subjects.*Use MODERATED/],
])('%s is refused before queueing', async (_, groups, message) => {
  await expect(server.ask('differentialExpression', { groups })).rejects.toThrow(message);
  expect(await server.sql(`SELECT FROM "Task" WHERE status <> 'SUCCEEDED'`)).toEqual([]);
});

test('adjusting for a batch removes what the batch alone explains', async () => {
  const samples = SAMPLES.slice(0, 24).map(({ name }, sample) => ({
    name,
    class: sample < 12 ? 'a' : 'b',
    batch: sample < 10 || sample > 21 ? 1 : 2,
  }));
  const random = new Random(6);
  const values = GENES.map(() => samples.map(({ batch }) => 3 * batch + 0.3 * random.normal()));
  await importTable(server, 'batches', { samples, values });
  const groups = { matrix: { dataset: 'batches' }, attribute: 'class', test: 'MODERATED' };
  expect([await significant(groups), await significant({ ...groups, adjustFor: ['batch'] })]).toEqual([240, 0]);
});

test('an attribute’s order and reference decide the groups and the sign of a change', async () => {
  const update = (changes) =>
    server.get(
      `mutation { updateAttribute(dataset: "planted", attribute: "class", changes: ${changes}) { kind reference } }`,
    );
  const groups = { matrix: { ...PLANTED, samples: [{ attribute: 'class', values: ['A', 'B'] }] }, attribute: 'class' };
  const change = async () =>
    (await server.result('differentialExpression', { groups }, 'tests(first: 1) { nodes { log2FoldChange } }')).tests
      .nodes[0].log2FoldChange;
  const up = await change();
  expect(up).toBeCloseTo(3, 0);
  await update('{ reference: "B" }');
  expect(await change()).toBe(-up);
  expect(await update('{ levels: ["C", "A", "B"], reference: null }')).toEqual({ kind: 'ORDERED', reference: 'C' });
  expect(
    (await design({ matrix: PLANTED, attribute: 'class' }, 'groups { name }')).groups.map(({ name }) => name),
  ).toEqual(['C', 'A', 'B']);
  await expect(update('{ levels: ["C", "A"] }')).rejects.toThrow('lacks "B"');
  await expect(update('{ kind: NUMERIC }')).rejects.toThrow('is numeric and cannot hold "A"');
  await expect(update('{ name: "hours" }')).rejects.toThrow('NAME_TAKEN');
});

describe('a quality check', () => {
  const check = (dataset) =>
    server.result(
      'quality',
      { matrix: { dataset } },
      'outlierCount samples(outlier: true) { nodes { sample { name } librarySize outlierReasons } }',
    );

  test('passes samples that differ only by their groups', async () => {
    expect((await check('planted')).outlierCount).toBe(0);
  });

  test('finds a scrambled sample and a small library', async () => {
    const random = new Random(7);
    const counts = plantedValues().map((row) =>
      row.map((value, sample) =>
        Math.round(2 ** (value + (sample === 4 ? 2 * random.normal() : sample === 9 ? -4 : 0))),
      ),
    );
    await importTable(server, 'spoilt', { values: counts, kind: 'COUNTS' });
    expect((await check('spoilt')).samples.nodes).toEqual([
      expect.objectContaining({
        sample: { name: 'S5' },
        outlierReasons: expect.arrayContaining(['No other sample resembles it.']),
      }),
      {
        sample: { name: 'S10' },
        librarySize: counts.reduce((sum, row) => sum + row[9], 0),
        outlierReasons: ['Its library is much smaller than the others.'],
      },
    ]);
  });
});
