import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { runOf } from '../support/downloads.js';
import { importTable, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer();

test('paused downloads make way for others, and are whole when they go on', async () => {
  // As text it is far more than the sockets' buffers take.
  const labels = range(3000).map((gene) => `G${gene}`);
  const samples = range(400).map((sample) => ({ name: `S${sample}`, batch: sample % 2 }));
  const values = labels.map((_, gene) => samples.map((_, sample) => 2 + ((gene + sample * sample) % 97)));
  await importTable(server, 'wide', { labels, samples, values, kind: 'LINEAR' });
  const id = await runOf(server, 'differentialExpression', {
    groups: { matrix: { dataset: 'wide' }, attribute: 'batch' },
  });
  const open = async () => (await once(get(`${server.url}/exports/${id}/matrix.tsv`), 'response'))[0];

  const paused = await Promise.all(range(5).map(open));
  const whole = await text(await open());
  expect(whole.trimEnd().split('\n')).toHaveLength(1 + labels.length);
  expect((await Promise.all(paused.map(text))).map((resumed) => resumed === whole)).toEqual(paused.map(() => true));
});
