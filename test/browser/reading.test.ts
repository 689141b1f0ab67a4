import { parse } from 'csv-parse/sync';
import { Random } from '../../src/methods/Random.js';
import { GENES, importTable, moduleGenes, moduleTerm, range, SAMPLES, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { importAwkwardWorld, ownModule, useRuns } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importAwkwardWorld);
const visitor = useVisitor(server);
const runs = useRuns(server, ['differentialExpression', 'enrichment', 'preclustering', 'classification']);

test('the keyboard opens a point of a figure, and Escape leads back to it', async () => {
  await visitor.open(runs.PRECLUSTERING);
  const figure = visitor.card('Biplots before and after the split').getByRole('group');
  await figure.press('ArrowRight');
  const name = await figure.locator('.tip strong').innerText();
  await figure.press('Enter');
  await visitor.page.getByRole('complementary', { name }).getByText('Subclass 1:').waitFor();
  await visitor.inspect();
  await visitor.page.keyboard.press('Escape');
  await visitor.page.getByRole('complementary').waitFor({ state: 'detached' });
  expect(await figure.evaluate((element) => element === document.activeElement)).toBe(true);
});

test('the arrow keys go down a long table, and Tab leaves it', async () => {
  await visitor.open(runs.DIFFERENTIAL_EXPRESSION);
  await visitor.card('Check it in R').getByRole('button').first().waitFor();
  const { keyboard } = visitor.page;
  const focused = visitor.page.locator(':focus');
  const rowOf = (number) => visitor.card('Gene tests').locator(`tr[aria-rowindex="${number + 1}"] button`);
  await rowOf(1).focus();
  // Past the rows that were in the page at first.
  for (const row of range(30, 2)) {
    await rowOf(row).waitFor({ state: 'attached' });
    await keyboard.press('ArrowDown');
  }
  expect(await focused.innerText()).toBe(await rowOf(31).innerText());
  await keyboard.press('Shift+Tab');
  expect(await focused.innerText()).toBe('Median, B');
  await keyboard.press('Tab');
  await keyboard.press('Tab');
  expect(await visitor.card('Check it in R').locator(':focus').count()).toBe(1);
});

test('a ROC curve ranks the term that was split first', async () => {
  await visitor.open(runs.PRECLUSTERING);
  await visitor.openView('ROC');
  await visitor.page.getByRole('searchbox', { name: 'Reference terms', exact: true }).fill(moduleTerm(4));
  await visitor.see('With the split, area 1.000');
});

test('a term leads to its genes and on to a gene, and each step has an address', async () => {
  await visitor.open(runs.ENRICHMENT);
  await visitor.press('module 1 process', visitor.card('Term tests'));
  await visitor.card('Selected genes').waitFor();
  await visitor.page.reload();
  const gene = await visitor.card('Selected genes').getByRole('link').first().innerText();
  expect(moduleGenes(1)).toContain(gene);
  await visitor.follow(gene, visitor.card('Selected genes'));
  await visitor.card(`${gene} in repeat`).waitFor();
  await visitor.inspect();
  await visitor.openView('Results');
  expect(await visitor.firstCells('Tests')).toContain('planted: B against A (annotations world)');
  await visitor.inspect();
});

test('the search box finds a term, whose page has its results', async () => {
  await visitor.open('/');
  await visitor.field('Search').fill('module 1 proc');
  await visitor.page.getByRole('option', { name: /module 1 process/ }).waitFor();
  await visitor.inspect();
  await visitor.page.keyboard.press('ArrowDown');
  await visitor.page.keyboard.press('Enter');
  await visitor.card('Enrichment across studies').waitFor();
  await visitor.inspect();
  await visitor.openView('Genes');
  await visitor.card('Genes').getByText('20 rows').waitFor();
});

test('a prediction is explained by the planted genes', async () => {
  await visitor.open(runs.CLASSIFICATION);
  await visitor.rowsOf('Predictions').first().click();
  const { content } = await visitor.download('Download What each gene adds as CSV');
  expect([...moduleGenes(1), ...moduleGenes(2)]).toContain(parse(content, { from: 2 })[0][0]);
});

test('a downloaded figure stands alone, with its legend, on white in any theme', async () => {
  await visitor.open(runs.DIFFERENTIAL_EXPRESSION);
  await visitor.useTheme('dark');
  const svg = await visitor.download('Download Volcano plot as SVG');
  const png = await visitor.download('Download Volcano plot as PNG');
  await visitor.useTheme('light');
  const drawn = await visitor.page.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
    const texts = [...root.querySelectorAll('text')].map(({ textContent }) => textContent);
    return {
      texts,
      width: Number(root.getAttribute('width')),
      paper: root.querySelector('rect').getAttribute('fill'),
    };
  }, String(svg.content));

  expect([svg.name, png.name]).toEqual(['volcano-plot.svg', 'volcano-plot.png']);
  expect(drawn).toMatchObject({
    paper: '#ffffff',
    texts: expect.arrayContaining(['Higher in B (20)', '−log₁₀ p', 'log₂ fold change, B against A']),
  });
  expect(String(svg.content)).not.toMatch(/var\(|class=|<style/);
  expect([String(png.content.subarray(1, 4)), png.content.readUInt32BE(16)]).toEqual(['PNG', 4 * drawn.width]);
});

test('the server draws the same figure as the page', async () => {
  await visitor.open(runs.ENRICHMENT);
  const shapesOf = (file) =>
    visitor.page.evaluate((source) => {
      const root = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
      const shapes = [...root.querySelectorAll('*')].map((shape) => [
        shape.localName,
        shape.getAttribute('fill'),
        shape.children.length === 0 && shape.textContent,
      ]);
      return { namespace: root.namespaceURI, width: Number(root.getAttribute('width')), shapes };
    }, String(file));
  const onPage = await shapesOf((await visitor.download('Download Top terms as SVG')).content);
  const margins = 24;
  const address = `${runs.ENRICHMENT.replace('runs', 'exports')}/top-terms.svg?width=${onPage.width - margins}`;
  expect(onPage.shapes).toContainEqual(['text', null, 'module 1 process']);
  expect(await shapesOf(await (await server.fetch(address)).text())).toEqual(onPage);
});

test('the queries that a view shows work as they are', async () => {
  await visitor.open(runs.DIFFERENTIAL_EXPRESSION);
  await visitor.card('Volcano plot').waitFor();
  await visitor.press('Show query');
  await visitor.page.getByRole('dialog').getByText('GeneTests', { exact: true }).click();
  await visitor.inspect();
  const [query, variables] = await visitor.page.locator('dialog details[open] pre').allInnerTexts();
  expect((await server.get(query, JSON.parse(variables))).result.tests.columns['row.labels']).toHaveLength(240);
});

test("another tool's table, as R writes it, is tested for enrichment", async () => {
  await visitor.open('/new/enrichment?annotations=world');
  await visitor.field('From').selectOption('scores');
  const rows = GENES.map((gene, index) => [
    `"${gene}"`,
    1,
    ...(ownModule(index) === 7 ? [1e-9, 1e-7] : [0.5 + index / 500, 'NA']),
  ]);
  await visitor.choose('Table of results', 'deseq.tsv', tsv([['"log2FoldChange"', '"pvalue"', '"padj"'], ...rows]));
  await visitor.see('240 genes read');
  await visitor.start();
  expect((await visitor.firstCells('Term tests')).sort()).toEqual([
    'module 7 component',
    'module 7 function',
    'module 7 process',
  ]);
});

test('a table of 20,000 rows keeps few of them in the page, and sorts and filters all', async () => {
  const random = new Random(3);
  const labels = range(20_000, 1).map((number) => `row${number}`);
  const few = [0, 1, 2, 12, 13, 14].map((sample) => SAMPLES[sample]);
  await importTable(server, 'large', {
    labels,
    samples: few,
    values: labels.map(() => few.map(() => Number(random.normal().toFixed(2)))),
  });
  const { id } = await server.ask('differentialExpression', {
    groups: { matrix: { dataset: 'large' }, attribute: 'class' },
  });
  await visitor.open(`/runs/${id}`);
  const table = visitor.card('Gene tests');
  await table.getByText('20,000 rows').waitFor({ timeout: 150_000 });
  expect(await visitor.rowsOf('Gene tests').count()).toBeLessThan(50);

  await visitor.press('Gene', table);
  await table.getByRole('group').press('End');
  await table.getByRole('button', { name: 'row20000' }).waitFor();
  await table.getByRole('searchbox').fill('row1999');
  await table.getByText('11 of 20,000 rows').waitFor();
});

test('the pages forbid anything from outside, and other addresses are not found', async () => {
  for (const path of ['/', '/genes/world/T1', '/graphiql']) {
    expect((await fetch(server.url + path)).headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
  }
  expect((await fetch(`${server.url}/assets/absent.js`)).status).toBe(404);
  await visitor.open('/runs/run_999999');
  await visitor.see('There is no such run');
});
