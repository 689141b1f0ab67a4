import { Random } from '../../src/methods/Random.js';
import { BY_CLASS, importTable, importWorld, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const random = new Random(1);
const SAMPLES = range(20_000).map((sample) => ({
  name: `S${sample}`,
  patient: `P${sample >> 1}`,
  arm: 'ab'[sample % 2],
  plate: random.integer(100),
  family: `F${sample >> 2}`,
}));

// The limit on a run is ten seconds.
const server = useServer(
  async (client) => {
    const values = range(50).map(() => SAMPLES.map(() => (random.uniform() < 0.03 ? null : random.integer(100))));
    await importTable(client, 'large', { labels: range(50).map((gene) => `g${gene}`), samples: SAMPLES, values });
    await importWorld(client);
  },
  { ONTOMICS_THREADS: '1', ONTOMICS_MAX_RUN_HOURS: String(10 / 3600) },
);
const groupsOf = (attribute, more = {}) => ({ matrix: { dataset: 'large' }, attribute, ...more });
const design = (groups, fields = 'test') =>
  server.get(`query ($groups: GroupsInput!) { design(groups: $groups) { ${fields} } }`, { groups });

/** Counts the other requests that are answered meanwhile. Work on the API's own thread would let only a few through. */
async function whileProbing(work) {
  let [isDone, answered] = [false, 0];
  const answer = work.finally(() => (isDone = true));
  for (; !isDone; answered++) await server.get('{ __typename }');
  return { answer: await answer, answered };
}

test('the design of 20,000 paired samples is worked out beside other requests', async () => {
  const groups = groupsOf('arm', { adjustFor: ['plate'] });
  const { answer, answered } = await whileProbing(
    design(groups, 'subjectUse pairings groups { subjectCount } associations { confounded }'),
  );
  expect(answer).toMatchObject({
    subjectUse: 'COVARIATE',
    pairings: [],
    groups: [{ subjectCount: 10_000 }, { subjectCount: 10_000 }],
  });
  expect(answered).toBeGreaterThan(100);
});

test('a large dataset’s runs are found, started, refused and judged like any other’s', async () => {
  const input = { groups: groupsOf('arm') };
  const { id } = await server.ask('differentialExpression', input, 'id', 'wait: 60');
  expect(await server.ask('differentialExpression', input, 'id status outdated')).toEqual({
    id,
    status: 'SUCCEEDED',
    outdated: false,
  });
  await expect(server.ask('differentialExpression', { groups: groupsOf('arms') })).rejects.toThrow(
    /BAD_USER_INPUT.*Did you mean "arm"/,
  );
  await server.setAttribute('large', 'arm', { S0: null });
  expect(await server.get(`{ run(id: "${id}") { outdated } }`)).toEqual({ outdated: true });
});

test('a model that is too large to hold is refused', async () => {
  await expect(design(groupsOf('arm', { adjustFor: ['family'] }))).rejects.toThrow(/TOO_LARGE.*5,000 columns/);
});

test('the estimate of a run counts its groups and missing values', async () => {
  const ask = (attribute, test) =>
    server.ask(
      'differentialExpression',
      { groups: groupsOf(attribute, { independent: true, test }) },
      'status',
      'wait: 60',
    );
  await expect(ask('plate', 'MODERATED')).rejects.toThrow(/TOO_LARGE.*hours.*fewer samples, groups or covariates/);
  expect([await ask('plate', 'KRUSKAL_WALLIS'), await ask('arm', 'MODERATED')]).toEqual([
    { status: 'SUCCEEDED' },
    { status: 'SUCCEEDED' },
  ]);
});

test('a sample is explained by a large forest beside other requests', async () => {
  const input = {
    groups: { ...BY_CLASS, attribute: 'batch' },
    training: { testSamples: ['S1'], forest: { trees: 2000 } },
  };
  const { predictions } = await server.result('classification', input, 'predictions { nodes { probabilities } }');
  const { answer, answered } = await whileProbing(
    server.result('classification', input, 'explanation(sample: "S1") { probabilities }'),
  );
  expect(answer.explanation).toEqual(predictions.nodes[0]);
  expect(answered).toBeGreaterThan(20);
});
