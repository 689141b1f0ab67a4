import { parse } from 'csv-parse/sync';
import { OBO, plantedValues, sheetText } from '../support/smallWorld.js';
import { annotationsOf, FORMULA, MARKUP, MATRIX, ownModule, samples } from './awkwardWorld.js';

export function importing({ server, visitor }) {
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
}
