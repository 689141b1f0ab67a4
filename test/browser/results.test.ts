// What a result's page shows first, and what a click opens, must be what the result holds.
import { Random } from '../../src/methods/Random.js';
import { runOf } from '../support/downloads.js';
import {
  BY_CLASS,
  gaf,
  GENES,
  importTable,
  importWorld,
  moduleTerm,
  plantedValues,
  SAMPLES,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importWorld);
const visitor = useVisitor(server);
const groups = { ...BY_CLASS, levels: ['A', 'B'] };
const ENRICHMENT = { source: { groups }, annotations: 'world' };

async function openRun(analysis, input, search = '') {
  const id = await runOf(server, analysis, input);
  await visitor.open(`/runs/${id}${search}`);
  await visitor.settle();
  return id;
}

const labelsOf = (title) => visitor.card(title).locator('.paper text').allTextContents();

/** Whether all of a column lies within its table's frame, unscrolled, and none of its cells is cut. */
function isWhole(title, column) {
  return visitor
    .card(title)
    .getByRole('columnheader', { name: column, exact: true })
    .evaluate((heading) => {
      const grid = heading.closest('.grid');
      const cells = [...grid.querySelectorAll('tr')].map((row) => row.cells[heading.cellIndex]);
      const edge = grid.getBoundingClientRect().left + grid.clientLeft + grid.clientWidth;
      return [...cells, heading.firstElementChild].every(
        (cell) => cell.getBoundingClientRect().right <= edge + 1 && cell.scrollWidth <= cell.clientWidth,
      );
    });
}

describe('an enrichment', () => {
  test('hides no term by its size at first, and under a limit shows the terms that a larger one stood for', async () => {
    // The parent holds modules 1 and 2, which both differ between the three classes, so it is the strongest.
    const input = { source: { groups: BY_CLASS }, annotations: 'world', settings: { groupingSimilarity: 0.1 } };
    await openRun('enrichment', input);
    expect(await visitor.field('Size').inputValue()).toBe('any');
    expect(await labelsOf('Top terms')).toContain('parent process');
    expect(await labelsOf('Top terms')).not.toContain('module 1 process');

    await visitor.field('Size').selectOption('up-to-50');
    await visitor.card('Top terms').getByText('module 1 process').waitFor();
    expect(await visitor.field('Similar terms').inputValue()).toBe('all');
  });

  test('is made again with another gene threshold, in the same view, and Back returns', async () => {
    const first = await openRun('enrichment', ENRICHMENT, '?view=go-graph');
    const looser = { ...ENRICHMENT, settings: { geneThreshold: 0.2 } };
    const picker = visitor.field('Gene threshold');
    await picker.focus();
    await picker.selectOption('0.2');
    await visitor.page.getByRole('heading', { name: /gene threshold 0\.2/ }).waitFor();
    await visitor.card('Top terms in the GO graph').waitFor();

    const { id, result } = await server.ask('enrichment', looser, 'id result { selectedCount }', 'start: false');
    expect(visitor.page.url()).toBe(`${server.url}/runs/${id}?view=go-graph`);
    expect(await visitor.stat('Selected genes')).toBe(String(result.selectedCount));
    expect(await picker.inputValue()).toBe('0.2');

    await visitor.page.goBack();
    await visitor.page.getByRole('heading', { name: 'planted: B against A', exact: true }).waitFor();
    expect([new URL(visitor.page.url()).pathname, await picker.inputValue()]).toEqual([`/runs/${first}`, '0.05']);

    // That run is stored now, so no progress bar can come between, and the page is kept.
    await picker.focus();
    await picker.selectOption('0.2');
    await visitor.page.getByRole('heading', { name: /gene threshold 0\.2/ }).waitFor();
    expect(await picker.evaluate((element) => element === document.activeElement)).toBe(true);
  });

  test('of a list has no gene threshold', async () => {
    await openRun('enrichment', { source: { list: { genes: GENES.slice(0, 20) } }, annotations: 'world' });
    await visitor.card('Top terms').waitFor();
    expect(await visitor.field('Gene threshold').count()).toBe(0);
  });
});

test('a click on an empty subset opens that subset', async () => {
  const processes = GENES.map((symbol, gene) => ({
    id: `T${gene}`,
    symbol,
    term: moduleTerm(1 + Math.floor(gene / 20)),
  }));
  await server.import('Annotations', { file: gaf(processes) }, { name: 'processes', ontology: 'go' });
  await openRun('geneSelection', { groups, annotations: 'processes', randomSets: 0 }, '?view=subsets');
  await visitor.press('Molecular function', visitor.card('Subsets'));
  await visitor.see('This subset has no genes');
  expect(await visitor.field('Subset').inputValue()).toBe('MOLECULAR_FUNCTION');
  expect(await visitor.card('Confusion matrix').count()).toBe(0);
});

describe('a comparison', () => {
  // ABL1's accession, 25, is part of more others than a page holds.
  const genes = GENES.map((symbol, gene) => ({
    id: gene === 239 ? '25' : `25${gene}`,
    symbol: gene === 239 ? 'ABL1' : symbol,
    term: moduleTerm(1 + Math.floor(gene / 20)),
  }));
  const contrasts = ['one', 'two'].map((dataset) => ({ ...groups, matrix: { dataset } }));
  const input = { contrasts, annotations: 'numbered' };
  beforeAll(async () => {
    await server.import('Annotations', { file: gaf(genes) }, { name: 'numbered', ontology: 'go' });
    const labels = genes.map(({ symbol }) => symbol);
    await importTable(server, 'one', { labels });
    // Noise of its own, or its samples would be known as copies, which replicate nothing.
    const random = new Random(2);
    const values = genes.map((_, gene) =>
      SAMPLES.map((sample) => 8 + (gene < 20 && sample.class === 'B' ? 3 : 0) + 0.4 * random.normal()),
    );
    await importTable(server, 'two', {
      labels,
      values,
      samples: SAMPLES.map((sample) => ({ ...sample, name: `R${sample.name}` })),
    });
  });

  test('opens a gene whose accession is part of many others', async () => {
    await openRun('comparison', input, '?view=genes');
    const table = visitor.card('Genes across studies');
    await table.getByLabel('Show').selectOption('all');
    await table.getByRole('searchbox').fill('ABL1');
    await visitor.press('ABL1', table);
    await visitor.page
      .getByRole('complementary', { name: 'ABL1' })
      .getByRole('region', { name: 'Effect by study' })
      .waitFor();
  });

  test('says of “Replicates” the rule that decides it', async () => {
    await openRun('comparison', input, '?view=genes');
    const heading = visitor.card('Genes across studies').getByRole('button', { name: 'Replicates', exact: true });
    expect(await heading.getAttribute('title')).toMatch(/^Its replication q is below the threshold/);
    const lines = await server.nodes('comparison', input, 'genes', 'replicated replication { adjusted }');
    expect(new Set(lines.map(({ replicated }) => replicated))).toEqual(new Set([true, false]));
    expect(lines.map(({ replicated }) => replicated)).toEqual(
      lines.map(({ replication }) => replication.adjusted < 0.05),
    );
  });

  test('shows its q columns whole at 1,280 pixels', async () => {
    await openRun('comparison', input, '?view=terms');
    for (const column of ['Combined q', 'Replication q']) {
      expect([column, await isWhole('Terms across studies', column)]).toEqual([column, true]);
    }
  });
});

describe('at 1,280 pixels', () => {
  test('the q columns of terms and genes are whole', async () => {
    await openRun('enrichment', ENRICHMENT);
    const headings = await visitor.card('Term tests').getByRole('columnheader').allInnerTexts();
    const columns = headings.filter((heading) => / q$/.test(heading));
    expect(columns).toEqual(expect.arrayContaining(['Fisher q', 'KS q', 'Matched q']));
    for (const column of columns) expect([column, await isWhole('Term tests', column)]).toEqual([column, true]);
    await visitor.openView('Genes');
    expect(await isWhole('Gene tests', 'q')).toBe(true);
  });

  test('the reads of deep libraries are whole', async () => {
    const values = plantedValues().map((row) => row.map((value) => Math.round(2 ** (value + 10))));
    await importTable(server, 'deep', { values, kind: 'COUNTS' });
    await openRun('quality', { matrix: { dataset: 'deep' } });
    expect(await isWhole('Sample quality', 'Reads')).toBe(true);
  });
});
