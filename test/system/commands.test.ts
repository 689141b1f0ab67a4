import { runCommand, scratchFile } from '../support/commands.js';
import {
  GENES,
  importWorld,
  matrixText,
  moduleGenes,
  plantedValues,
  SAMPLES,
  sheetText,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const output = (line, ...more) => server.output(...line.split(' '), ...more);

test('`import` reports what it read and which store it used, and leaves no upload', async () => {
  const before = await server.sql('SELECT id FROM "Upload"');
  const matrix = scratchFile(
    'm.tsv',
    matrixText(
      GENES,
      SAMPLES.map(({ name }) => name),
      plantedValues(),
    ),
  );
  const sheet = scratchFile('s.tsv', sheetText(SAMPLES));
  expect(
    await server.command('import', 'dataset', matrix, '--samples', sheet, '--name', 'mine', '--study', 'ours'),
  ).toEqual({
    code: 0,
    stderr: `Using the server at ${server.url}.\n`,
    stdout: expect.stringMatching(
      /^Dataset "mine": 240 rows × 36 samples, log, 3 attributes\.\n- The values were taken as log/,
    ),
  });
  const bad = await server.command(
    'import',
    'dataset',
    scratchFile('bad.tsv', 'id\ta\tb\nf\t1\t2\ng\t1\n'),
    '--name',
    'bad',
    '--values',
    'log',
  );
  expect(bad).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('Error: bad.tsv, line 3') });
  expect(await server.sql('SELECT id FROM "Upload"')).toEqual(before);
  await expect(output('import ontology missing.obo --name x')).rejects.toThrow(
    'Cannot read missing.obo: there is no such file.',
  );
});

test('`query` prints the answer as JSON, and fails with its errors', async () => {
  const ask = (input) =>
    runCommand(['query', '-', '--variables', '{"name": "planted"}'], { input, env: { ONTOMICS_URL: server.url } });
  expect(JSON.parse((await ask('query ($name: String!) { dataset(name: $name) { rowCount } }')).stdout)).toEqual({
    data: { dataset: { rowCount: 240 } },
  });
  expect(await ask('{ nothing }')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot query field "nothing"'),
  });
});

test.each([
  ['quality --dataset planted', /0 samples stand out/],
  [
    'preclustering --dataset planted --annotations world --interaction-with hours --chance-rounds 0',
    /Of 12 classes.*module 4 process/s,
  ],
  ['biclustering --dataset planted --algorithm smob --count 2 --order-by hours', /Found 2 biclusters/],
  [
    'differential-expression --dataset planted --attribute class --levels A,B --where batch=1,2',
    /A \(8\), B \(8\)\.\nEach row is asked .*\nTest: MODERATED/,
  ],
  [
    'enrichment --dataset planted --attribute class --annotations world',
    /Retained 7 terms in \d groups.*parent process/s,
  ],
  ['biclustering --dataset planted --count 2', /pattern +log10 p/],
  ['quality --dataset planted --methods', /^The dataset "planted" has 240 rows and 36 samples\./],
  ['classification --dataset planted --attribute class --repeats 1', /Accuracy 1\.000/],
  ['gene-selection --dataset planted --attribute class --annotations world --evaluation holdout', /union +40 +1\.000/],
])('`run %s` prints a summary', async (line, summary) => {
  expect(await output(`run ${line}`)).toMatch(summary);
});

test('`run` takes lists from files and fields from --input, and shows a stored run at once', async () => {
  const list = `@${scratchFile('genes.txt', '\ufeff' + moduleGenes(3).join('\r\n'))}`;
  const args = [
    'run',
    'enrichment',
    '--list',
    list,
    '--input',
    '{"annotations": "world", "settings": {"termCorrection": "NONE"}}',
  ];
  const { id, provenance, result } = JSON.parse(await server.output(...args, '--json'));
  expect([provenance.input.settings.termCorrection, result.selectedCount]).toEqual(['NONE', 20]);
  expect(await server.output(...args)).toMatch(`${id} was already stored.`);
});

test('`edit`, `list` and `design` agree', async () => {
  await output('edit attribute mine dose --set S1=low --set S2=low --set S3=high --set S4=high --levels low,high');
  await output('edit dataset mine --name yours --subject batch');
  await output('edit study ours --description', 'A pilot');
  expect(await output('list attributes yours')).toMatch(/dose +ordered +low +low \(2\), high \(2\)/);
  expect(await output('list datasets')).toMatch(/yours +ours +log +240 +36 +batch/);
  expect(await output('list studies')).toMatch(/ours +yours +A pilot/);
  expect(await output('design --dataset yours --attribute class')).toMatch('A (12 from 3 subjects)');
});

test('`delete` says what it takes, and needs --yes without a terminal', async () => {
  expect(await server.command('delete', 'study', 'ours')).toMatchObject({
    code: 1,
    stdout: 'Would delete the study "ours" with 1 dataset, 36 samples, and 0 runs.\n',
    stderr: expect.stringContaining('Add --yes'),
  });
  expect(await output('delete attribute yours batch --yes')).toMatch('36 values');
  expect(await server.get('{ dataset(name: "yours") { subject } }')).toEqual({ subject: null });
  await output('delete study ours --yes');
  expect(await server.get('{ datasets { name } }')).toEqual([{ name: 'planted' }]);
});
