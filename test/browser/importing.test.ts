import { parse } from 'csv-parse/sync';
import { DOWNLOADED_FILES } from '../support/downloadedFiles.js';
import { OBO, plantedValues, sheetText } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { annotationsOf, FORMULA, MARKUP, MATRIX, ownModule, samples } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

// One visit from an empty store on, so each test builds on those before it.
const server = useServer();
const visitor = useVisitor(server);

test('an empty store says what it needs', async () => {
  await visitor.open('/');
  await visitor.see('There is no dataset yet');
  await visitor.inspect();
  await visitor.open('/new/enrichment');
  await visitor.follow("Import an organism's annotations");
  await visitor.follow('Import a GO release');
});

test('a GO release and annotations', async () => {
  await visitor.choose('OBO file', 'go.obo', OBO);
  await visitor.press('Import');
  await visitor.follow('Import annotations');
  await visitor.choose('Annotation file', 'world.gaf', annotationsOf(ownModule));
  await visitor.inspect();
  await visitor.press('Import');
  await visitor.see('Imported');
  expect(await server.get('{ annotationSets { name geneCount ontology { name } } }')).toEqual([
    { name: 'world', geneCount: 240, ontology: { name: 'go' } },
  ]);
});

test('a bad file is refused with its line and cause', async () => {
  await visitor.follow('Ontomics');
  await visitor.see('There is no dataset yet');
  await visitor.drop({
    'planted.tsv': MATRIX.replace(/(GENE100\t)[\d.]+/, '$1oops'),
    'sheet.tsv': sheetText(samples),
  });
  expect(await visitor.page.getByRole('alert').innerText()).toMatch(/planted\.tsv, line 101[^]*oops/);
  await visitor.inspect();
});

test('the corrected file is previewed, and stored once confirmed', async () => {
  await visitor.drop({ 'planted.tsv': MATRIX });
  await visitor.see('100% of 240 rows match');
  await visitor.see('36 of 36 samples are described');
  expect(await visitor.card('Preview').getByRole('columnheader').nth(1).innerText()).toBe(MARKUP);
  await visitor.inspect();
  expect(await server.get('{ datasets { name } }')).toEqual([]);

  const previewed = visitor.page.waitForResponse((response) =>
    response.request().postData()?.includes('previewDataset'),
  );
  await visitor.field('The values are').selectOption('LOG');
  await previewed;
  await visitor.press('Import');
  await visitor.follow('Open the dataset');
  await visitor.card('Sample PCA').waitFor();
  expect(await server.get('{ datasets { name valueKind sampleCount } }')).toEqual([
    { name: 'planted', valueKind: 'LOG', sampleCount: 36 },
  ]);
});

test("a sample's name stays text in figures, tables and downloads", async () => {
  const figure = visitor.card('Value distributions');
  expect(await figure.locator('svg text').allTextContents()).toContain(MARKUP);
  expect(await visitor.firstCells('Sample quality')).toContain(MARKUP);
  expect(await visitor.page.locator('main img').count()).toBe(0);
  expect(String((await visitor.download('Download Value distributions as SVG')).content)).toContain(
    '&lt;img src=x&gt;',
  );
  const table = parse((await visitor.download('Download Value distributions as CSV')).content, { bom: true });
  expect(table.slice(1, 3).map(([name]) => name)).toEqual([MARKUP, `'${FORMULA}`]);
});

test("the dataset's views", async () => {
  await visitor.inspect();
  for (const view of ['Samples', 'Source', 'Gene']) {
    await visitor.openView(view);
    await visitor.inspect();
  }
  await visitor.field('Gene or row').fill('gene7');
  const { content } = await visitor.download('Download GENE7 in planted as CSV');
  expect(parse(content, { from: 2 }).map((row) => Number(row.at(-1)))).toEqual(plantedValues()[6]);
});

test('a measure, an encoding and the columns are chosen, and the kind of values is corrected later', async () => {
  const matrixOf = (title) => DOWNLOADED_FILES.find((kind) => kind.title === title).files.m;
  await visitor.open('/import');
  await visitor.drop({ 'study.tsv': matrixOf('two measures') });
  await visitor.see('measures each sample in several ways');
  await visitor.field('Table').selectOption('fpkm');
  await visitor.see('Read the measure "fpkm"');

  await visitor.open('/import');
  const buffer = Buffer.from(`\ufeff${matrixOf('an unknown statistic')}`, 'utf16le');
  await visitor.page.locator('.drop-zone input').setInputFiles({ name: 'study.tsv', mimeType: 'text/plain', buffer });
  await visitor.see('UTF-16. Save the file');
  await visitor.field('Text encoding').selectOption('utf-16');
  await visitor.see('"zeta" has decimals');
  await visitor.inspect();
  await visitor.leaveOut('B3');
  await visitor.press('Use these columns');
  await visitor.see('Set aside as annotation, not values: columns "B3", "zeta"');
  await visitor.inspect();
  await visitor.press('Import');
  await visitor.follow('Open the dataset');
  await visitor.see('120 rows × 5 samples · Read counts');

  await visitor.press('Edit this dataset');
  await visitor.field('The values are').selectOption('LINEAR');
  await visitor.press('Save');
  await visitor.see('120 rows × 5 samples · Linear');
  await visitor.card('Sample PCA').waitFor();
  await visitor.open('/');
  await server.get('mutation { deleteDataset(name: "study") { deleted } }');
});
