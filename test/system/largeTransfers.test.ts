import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { runOf } from '../support/downloads.js';
import { importTable, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

// As text it is far more than the sockets' buffers take.
const labels = range(3000).map((gene) => `G${gene}`);
const samples = range(400).map((sample) => ({ name: `S${sample}`, batch: sample % 2 }));
const values = labels.map((_, gene) => samples.map((_, sample) => 2 + ((gene + sample * sample) % 97)));
const server = useServer((client) => importTable(client, 'wide', { labels, samples, values, kind: 'LINEAR' }));

test('a large answer is made and sent in pieces, and is whole and in order', async () => {
  const query = 'query ($labels: [String!]!) { dataset(name: "wide") { profiles(labels: $labels) { label values } } }';
  const response = await server.fetch('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables: { labels: labels.slice(1000, 2000) } }),
  });
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'transfer-encoding': 'chunked',
    'content-type': 'application/json; charset=utf-8',
  });
  const profiles = range(1000, 1000).map((gene) => ({ label: labels[gene], values: values[gene] }));
  expect(await response.text()).toBe(JSON.stringify({ data: { dataset: { profiles } } }));
});

test('paused downloads make way for others, and are whole when they go on', async () => {
  const id = await runOf(server, 'differentialExpression', {
    groups: { matrix: { dataset: 'wide' }, attribute: 'batch' },
  });
  const open = async () => (await once(get(`${server.url}/exports/${id}/matrix.tsv`), 'response'))[0];

  const paused = await Promise.all(range(5).map(open));
  const whole = await text(await open());
  expect(whole.trimEnd().split('\n')).toHaveLength(1 + labels.length);
  expect((await Promise.all(paused.map(text))).map((resumed) => resumed === whole)).toEqual(paused.map(() => true));
});
