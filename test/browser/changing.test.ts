import { endless, importTable } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { importAwkwardWorld, MARKUP, useRuns } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importAwkwardWorld);
const visitor = useVisitor(server);
const runs = useRuns(server, ['enrichment']);

test('a running analysis shows its progress, and can be cancelled, started again and deleted', async () => {
  const { id } = await server.ask('biclustering', endless(1));
  await visitor.open(`/runs/${id}`);
  await visitor.page.waitForFunction(() => document.querySelector('progress')?.value > 0);
  await visitor.inspect();
  await visitor.press('Cancel');
  await visitor.press('Start it again');
  await visitor.page.getByRole('progressbar').waitFor();
  await visitor.press('Delete this run');
  await visitor.press('Delete');
  await visitor.page.waitForURL('**/runs');
  await visitor.inspect();
  await visitor.page.waitForFunction(() => document.title === 'Runs · Ontomics');
  expect(await server.get(`{ run(id: "${id}") { id } }`)).toBeNull();
});

test('a form shows why the server would refuse it', async () => {
  await visitor.open('/new/differential-expression?dataset=planted');
  await visitor.leaveOut('B (12)');
  await visitor.leaveOut('C (12)');
  expect(await visitor.page.getByRole('alert').innerText()).toMatch(/two/);
});

test('an edited attribute is saved, and outdates the runs that used it', async () => {
  await visitor.open('/datasets/planted?view=samples');
  await visitor.field(`class of ${MARKUP}`).fill('B');
  await visitor.press('Save');
  await visitor.card('Attributes').getByText('A (11), B (13), C (12)').waitFor();
  await visitor.open(runs.ENRICHMENT);
  await visitor.see('This run is outdated');
});

test('a dataset is renamed, and deleted after a warning of what would go', async () => {
  await importTable(server, 'spare');
  await server.result('quality', { matrix: { dataset: 'spare' } }, 'id');
  await visitor.open('/datasets/spare?view=runs');
  await visitor.press('Edit this dataset');
  await visitor.field('Name').fill('50% a/b?');
  await visitor.press('Save');
  await visitor.page.getByRole('heading', { name: '50% a/b?' }).waitFor();
  await visitor.page.reload();
  await visitor.press('Delete this dataset');
  await visitor.page
    .getByRole('dialog')
    .getByText(/\d runs?/)
    .waitFor();
  await visitor.press('Delete');
  await visitor.card('Studies and datasets').waitFor();
  await visitor.settle();
  expect(await visitor.card('Studies and datasets').getByRole('link').allInnerTexts()).toEqual(['planted', 'repeat']);
});
