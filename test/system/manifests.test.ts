import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/commands.js';
import { GENES, matrixText, plantedValues, SAMPLES, sheetText, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer();
const folder = scratchFolder();
const write = (name, text) => writeFileSync(join(folder, name), text);
const names = SAMPLES.map(({ name }) => name);

test('a manifest that failed is finished by running it again, which repeats nothing', async () => {
  write('samples.tsv', sheetText(SAMPLES));
  write('one.tsv', matrixText(GENES, names, plantedValues()));
  const second = matrixText(GENES, names, plantedValues().toReversed());
  write('two.tsv', second.replace(/\t[\d.]+\n$/, '\tsmudge\n'));
  const lines = ['one', 'two'].map((name) => [name, `${name}.tsv`, 'samples.tsv', 'log', 'class']);
  write('manifest.tsv', tsv([['name', 'files', 'samples', 'values', 'attribute'], ...lines]));
  const run = () => server.command('import', 'studies', join(folder, 'manifest.tsv'));
  const tasks = () => server.sql(`SELECT id, kind::text FROM "Task" WHERE status = 'SUCCEEDED' ORDER BY id`);

  const failed = await run();
  expect([failed.code, failed.stdout + failed.stderr]).toEqual([1, expect.stringContaining('smudge')]);
  const done = await tasks();
  expect(done.map(({ kind }) => kind)).toEqual(['IMPORT', 'RUN']);

  write('two.tsv', second);
  expect((await run()).code).toBe(0);
  const all = await tasks();
  expect([all.slice(0, 2), all.slice(2).map(({ kind }) => kind)]).toEqual([done, ['IMPORT', 'RUN']]);
  expect(await server.get('{ datasets { name } }')).toEqual([{ name: 'one' }, { name: 'two' }]);
});
