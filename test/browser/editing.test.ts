import {
  gaf,
  GENES,
  importTable,
  importWorld,
  matrixText,
  moduleGenes,
  moduleTerm,
  OBO,
  plantedValues,
  SAMPLES,
  sheetText,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importWorld);
const visitor = useVisitor(server);
const MATRIX = matrixText(
  GENES,
  SAMPLES.map(({ name }) => name),
  plantedValues(),
);
const valueOf = (label) => visitor.field(label).inputValue();
const firstValues = async (dataset) => {
  const { attributes } = await server.get(`{ dataset(name: "${dataset}") { attributes { name values } } }`);
  return Object.fromEntries(attributes.map(({ name, values }) => [name, values.slice(0, 2)]));
};

async function leaveAndReturn() {
  await visitor.follow('Runs');
  await visitor.see('Every analysis that was asked for');
  await visitor.page.goBack();
}

describe('edits of a sample table', () => {
  test('are saved all or not at all, and are kept until then', async () => {
    await importTable(server, 'edited');
    await visitor.open('/datasets/edited?view=samples');
    await visitor.field('class of S1').fill('B');
    await visitor.field('hours of S2').fill('late');
    await visitor.press('Save');
    await visitor.see('"hours" is numeric and cannot hold "late"');
    expect(await firstValues('edited')).toMatchObject({ class: ['A', 'A'], hours: ['101', '5'] });

    await visitor.openView('Source');
    await visitor.openView('Samples');
    expect([await valueOf('class of S1'), await valueOf('hours of S2')]).toEqual(['B', 'late']);
    await visitor.field('hours of S2').fill('7');
    await visitor.press('Save');
    await visitor.card('Attributes').getByText('A (11), B (13), C (12)').waitFor();
    expect(await firstValues('edited')).toMatchObject({ class: ['B', 'A'], hours: ['101', '7'] });
  });

  test('are cleaned as at import', async () => {
    await importTable(server, 'typed', {
      samples: SAMPLES.map((sample) => ({ ...sample, class: `${sample.class}2` })),
    });
    await server.setAttribute('typed', 'class', { S1: 'NA', S2: 'b2' });
    await server.setAttribute('typed', 'hours', { S1: 'n.d.', S2: '12.0' });
    expect(await firstValues('typed')).toMatchObject({ class: [null, 'B2'], hours: [null, '12'] });
  });
});

test('a half-filled form is kept, and closing the tab asks', async () => {
  await visitor.open('/new/biclustering?dataset=planted');
  await visitor.field('Biclusters to look for').fill('7');
  await leaveAndReturn();
  expect(await valueOf('Biclusters to look for')).toBe('7');
  const wouldAsk = () => visitor.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await wouldAsk()).toBe(true);
  await visitor.press('Reset the form');
  expect([await valueOf('Biclusters to look for'), await wouldAsk()]).toEqual(['', false]);
});

test('a half-filled import of reference data is kept until it is sent', async () => {
  await visitor.open('/import?view=gene-sets');
  await visitor.choose('GMT file', 'kept.gmt', ['first', '', ...moduleGenes(1)].join('\t'));
  await visitor.field('Name').fill('my sets');
  await visitor.openView('Annotations');
  expect(await valueOf('Name')).toBe('');
  await visitor.openView('Gene sets');
  await visitor.see('“kept.gmt” will be read');
  await visitor.press('Import');
  await visitor.see('Imported');
  expect(await server.get('{ collections { name } }')).toEqual([{ name: 'my sets' }]);
  await visitor.page.goBack();
  expect(await valueOf('Name')).toBe('');
});

test('a dialog sends only what was changed in it', async () => {
  await importTable(server, 'shared');
  await visitor.open('/datasets/shared?view=source');
  await visitor.press('Edit this dataset');
  await visitor.field('Description').fill('Mine');
  await server.get('mutation { updateDataset(name: "shared", changes: { subject: "batch" }) { id } }');
  await visitor.press('Save');
  await visitor.page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await server.get('{ dataset(name: "shared") { description subject } }')).toEqual({
    description: 'Mine',
    subject: 'batch',
  });
});

test('an import in preview is kept, a subject that fails can be undone, and the name keeps its dots', async () => {
  await visitor.open('/import');
  await visitor.drop({ 'study.v2.counts.tsv': MATRIX, 'sheet.tsv': sheetText(SAMPLES) });
  await visitor.field('Subject').selectOption('batch');
  await visitor.see('"batch" is marked as the subject');
  await visitor.drop({ 'sheet.tsv': sheetText(SAMPLES.map(({ name, hours }) => ({ name, hours }))) });
  await visitor.see('There is no sample attribute "batch"');
  await visitor.field('Subject').selectOption('');
  await visitor.card('Store it').waitFor();

  await leaveAndReturn();
  await visitor.press('Import');
  await visitor.see('Open the dataset');
  expect(await server.get('{ dataset(name: "study.v2") { subject } }')).toEqual({ subject: null });
  await visitor.follow('Import');
  await visitor.page.locator('.drop-zone').waitFor();
  expect(await visitor.card('Store it').count()).toBe(0);
});

test('class mappings that still apply outlive a change of the forest', async () => {
  await importTable(server, 'later samples');
  await visitor.open('/new/prediction?dataset=planted');
  await visitor.field('Groups by').selectOption('class');
  await visitor.field('True classes').selectOption('batch');
  await visitor.field('“1” counts as').selectOption('A');
  await visitor.field('“2” counts as').selectOption('C');
  await visitor.openAdvanced();
  await visitor.field('Trees').fill('50');
  expect(await valueOf('“2” counts as')).toBe('C');
  await visitor.leaveOut('C (12)');
  expect([await valueOf('“1” counts as'), await valueOf('“2” counts as')]).toEqual(['A', '']);
});

test('a pasted list is checked as its run would be, and dropped names are shown', async () => {
  await visitor.open('/new/enrichment');
  await visitor.field('From').selectOption('list');
  const genes = visitor.page.getByRole('textbox', { name: 'Genes', exact: true });
  await genes.fill('nothing, known, here');
  await visitor.page
    .getByRole('alert')
    .getByText(/"nothing"/)
    .waitFor();
  await genes.fill(
    `${moduleGenes(1)
      .map((gene, index) => (index % 2 ? `"${gene}"` : `'${gene}'`))
      .join(', ')}, NOSUCH`,
  );
  await visitor.see('1 name of the list will be left out');
  await visitor.see('The settings are in order');
  expect(await visitor.card('Before you start').innerText()).toContain('NOSUCH');
  await visitor.inspect({ quickly: true });
  await visitor.start();
  await visitor.see('give “Background genes” or “Background”');
});

test('an invalid field under Advanced is shown at Start', async () => {
  await visitor.open('/new/biclustering?dataset=planted');
  await visitor.openAdvanced();
  await visitor.field('Seed').fill('-1');
  await visitor.openAdvanced();
  await visitor.press('Start');
  await visitor.page.locator('input:invalid:focus').waitFor();
  expect(await visitor.field('Seed').isVisible()).toBe(true);
});

test('a run is renamed, annotated and starred, and named when its dataset is to be deleted', async () => {
  await importTable(server, 'doomed');
  const groups = { matrix: { dataset: 'doomed' }, attribute: 'class' };
  const { id } = await server.ask('differentialExpression', { groups, annotations: 'world' }, 'id', 'wait: 60');
  await visitor.open(`/runs/${id}`);
  await visitor.press('Rename or annotate this run');
  await visitor.field('Title').fill('<b>Figure 2</b>');
  await visitor.field('Note').fill('Without outliers');
  await visitor.press('Save');
  await visitor.page.getByRole('heading', { name: '<b>Figure 2</b>' }).waitFor();
  await visitor.press('Star');
  await visitor.page.getByRole('button', { name: 'Star', pressed: true }).waitFor();
  await visitor.open('/runs?starred=yes');
  await visitor.see('Without outliers');
  expect(await visitor.page.locator('.list a').allInnerTexts()).toEqual(['<b>Figure 2</b>']);
  await visitor.inspect({ quickly: true });

  await server.setAttribute('doomed', 'class', { S1: 'B' });
  await visitor.open('/genes/world/GENE1?view=results');
  await visitor.card('Tests').getByText('(outdated) <b>Figure 2</b>').waitFor();
  await visitor.open('/datasets/doomed?view=source');
  await visitor.press('Delete this dataset');
  await visitor.page.getByRole('dialog').getByText('<b>Figure 2</b>').waitFor();
});

test('forms start from the newest release, whatever its name and whenever it was imported', async () => {
  await server.import('Ontology', { file: OBO.replace('2020-01-01', '2015-01-01') }, { name: 'past' });
  const annotations = GENES.map((symbol, gene) => ({
    id: `T${gene + 1}`,
    symbol,
    term: moduleTerm(1 + Math.floor(gene / 30)),
  }));
  await server.import('Annotations', { file: gaf(annotations) }, { name: 'years ago', ontology: 'past' });
  await visitor.open('/import?view=annotations');
  expect(await valueOf('GO release')).toBe('go');
  await visitor.open('/new/release-comparison?dataset=planted');
  expect([await valueOf('Older annotations'), await valueOf('Newer annotations')]).toEqual(['years ago', 'world']);

  await visitor.start();
  await visitor.open(`/terms/go/${moduleTerm(1)}`);
  await visitor.card('Changes between releases').getByText('from years ago to world').waitFor();
  await visitor.inspect({ quickly: true });
});

test('“Open in GraphiQL” gives one tab, ready to run, also after an earlier visit', async () => {
  await visitor.page.goto(`${server.url}/graphiql`);
  await visitor.page.locator('.graphiql-tab').nth(1).click();
  await visitor.open('/runs?dataset=planted');
  await visitor.settle();
  await visitor.press('Show query');
  const request = visitor.page.locator('details', { hasText: 'query Runs' });
  await request.locator('summary').click();
  const [graphiql] = await Promise.all([
    visitor.page.waitForEvent('popup'),
    visitor.follow('Open in GraphiQL', request),
  ]);
  await graphiql.getByText('RunSummary').first().waitFor();
  expect(await graphiql.locator('.graphiql-tab').count()).toBe(1);
  await graphiql
    .getByRole('button', { name: /^(Run|Execute)/ })
    .first()
    .click();
  await graphiql.getByText('"totalCount"').waitFor();
});
