import { importTable, importWorld, moduleTerm, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importWorld);
const visitor = useVisitor(server);
const runOf = async (analysis, input) => (await server.ask(analysis, input, 'id', 'wait: 60')).id;
const shownRun = async () =>
  (await server.get(`{ run(id: "${visitor.page.url().split('/').at(-1)}") { provenance { input } } }`)).provenance
    .input;

describe('pairs that the design ignores', () => {
  const samples = SAMPLES.slice(8, 16).map(({ name, class: arm }, sample) => ({ name, arm, line: `L${sample % 4}` }));
  beforeAll(() => importTable(server, 'lines', { samples, values: plantedValues().map((row) => row.slice(8, 16)) }));

  test('are offered by the form', async () => {
    await visitor.open('/new/differential-expression?dataset=lines');
    await visitor.field('Groups by').selectOption('arm');
    await visitor.see('Each “line” occurs once in a group');
    await visitor.inspect({ quickly: true });
    await visitor.press('Pair by line');
    await visitor.see('compares the groups within each “line”');
  });

  test('are offered by the result', async () => {
    const groups = { matrix: { dataset: 'lines' }, attribute: 'arm' };
    await visitor.open(`/runs/${await runOf('enrichment', { source: { groups }, annotations: 'world' })}`);
    await visitor.follow('Pair by line');
    await visitor.see('compares the groups within each “line”');
    await visitor.start();
    expect((await shownRun()).source.groups.subject).toBe('line');
  });
});

test('“Change settings” leaves the test automatic, also after the dataset has been renamed', async () => {
  await importTable(server, 'old name');
  const id = await runOf('differentialExpression', { groups: { matrix: { dataset: 'old name' }, attribute: 'class' } });
  await server.get('mutation { updateDataset(name: "old name", changes: { name: "new name" }) { id } }');
  await server.setAttribute('new name', 'class', { S1: null, S2: null, S3: null });
  await visitor.open(`/runs/${id}`);
  await visitor.see('Kruskal–Wallis');
  await visitor.follow('Change settings');
  await visitor.start();
  expect((await shownRun()).groups).toMatchObject({ matrix: { dataset: 'new name' }, test: 'MODERATED' });
});

test.each(['Biplots before and after the split', 'ICC before and after'])(
  'a point of “%s” opens its own subclass',
  async (title) => {
    const input = {
      matrix: { dataset: 'planted' },
      annotations: 'world',
      columns: { meansBy: 'hours' },
      maxClusters: 2,
      chanceRounds: 0,
    };
    const fields = `classes(filter: { terms: ["${moduleTerm(4)}"] }) { nodes { subclasses { number rows { nodes { labels } } } } }`;
    const [{ subclasses }] = (await server.result('preclustering', input, fields)).classes.nodes;
    await visitor.open(`/runs/${await runOf('preclustering', input)}`);
    const figure = visitor.card(title).locator('.canvas');
    for (const { number, rows } of subclasses.toReversed()) {
      await figure.focus();
      do await figure.press('ArrowRight');
      while ((await figure.locator('.tip strong').innerText()) !== `module 4 process (${number})`);
      await figure.press('Enter');
      await visitor.card('Genes').getByText(rows.nodes[0].labels[0], { exact: true }).waitFor();
      expect(rows.nodes.flatMap(({ labels }) => labels)).toEqual(
        expect.arrayContaining(await visitor.firstCells('Genes')),
      );
    }
  },
);

describe('a cross-validated forest', () => {
  const input = { groups: { matrix: { dataset: 'planted' }, attribute: 'batch' }, training: { repeats: 2 } };

  test('explains the prediction that was picked', async () => {
    await visitor.open(`/runs/${await runOf('classification', input)}`);
    await visitor.see(/places \d+ to \d+/);
    const row = visitor.rowsOf('Predictions').nth(2);
    const [, , predicted, , split, ...shares] = await row.locator('td').allInnerTexts();
    await row.click();
    await visitor.see(`By the forest of split ${split}`);
    expect(await visitor.stat(`Probability of ${predicted}`)).toBe(shares[predicted - 1]);
  });

  test('is not scored on a level that counts as no class', async () => {
    const forest = (await server.result('classification', input, 'id')).id;
    await importTable(server, 'reversed', { values: plantedValues().map((_, gene, rows) => rows[gene ^ 1]) });
    await visitor.open(`/new/prediction?forest=${forest}&dataset=planted`);
    await visitor.field('Their dataset').selectOption('reversed');
    await visitor.page.waitForFunction(() => !document.querySelector('.loading'));
    await visitor.field('True classes').selectOption('batch');
    await visitor.field('“2” counts as').selectOption({ label: 'No class' });
    await visitor.start();
    await visitor.see('Not scored, since they are no class of the forest: "2"');
  });
});
