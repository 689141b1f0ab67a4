// One visit from an empty store on, so each test builds on those before it. Expected values are the planted ones.
import { parse } from 'csv-parse/sync';
import { Random } from '../../src/methods/Random.js';
import {
  endless,
  gaf,
  GENES,
  importTable,
  matrixText,
  moduleGenes,
  moduleTerm,
  OBO,
  plantedValues,
  range,
  SAMPLES,
  sheetText,
  tsv,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { useVisitor } from './Visitor.js';

const MARKUP = '<img src=x>';
const FORMULA = '=1+1';
const samples = SAMPLES.map((sample, index) => ({ ...sample, name: [MARKUP, FORMULA][index] ?? sample.name }));
const MATRIX = matrixText(
  GENES,
  samples.map(({ name }) => name),
  plantedValues(),
);

const annotationsOf = (moduleOf) =>
  gaf(
    GENES.flatMap((symbol, gene) =>
      [...'PFC'].map((code, aspect) => ({
        id: `T${gene + 1}`,
        symbol,
        code,
        term: moduleTerm(moduleOf(gene), aspect),
      })),
    ),
  );
const ownModule = (gene) => Math.floor(gene / 20) + 1;

const server = useServer();
const visitor = useVisitor(server);
/** The address of each analysis's finished run. */
const runs = {};

const rowsOf = (title) => visitor.card(title).locator('tbody tr');
const firstCells = (title) => rowsOf(title).locator('td:first-child').allInnerTexts();

async function start() {
  await visitor.page.getByRole('button', { name: /^(Start|Open the run)$/ }).click();
  await visitor.card('Methods').waitFor({ timeout: 150_000 });
  await visitor.settle();
  return new URL(visitor.page.url()).pathname;
}

async function openAdvanced() {
  await visitor.page.getByText('Advanced settings').click();
}

async function compareOnly(dropped, within = visitor.page) {
  await within.getByRole('checkbox', { name: dropped }).uncheck();
}

describe('importing', () => {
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
    expect(await firstCells('Sample quality')).toContain(MARKUP);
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
});

describe('each analysis is started from its form, finishes, and shows what was planted', () => {
  beforeAll(async () => {
    const random = new Random(2);
    const values = plantedValues().map((row) => row.map((value) => Number((value + 0.3 * random.normal()).toFixed(3))));
    await importTable(server, 'repeat', {
      values,
      samples: SAMPLES.map((sample) => ({ ...sample, name: `R${sample.name}` })),
    });
    await server.result('biclustering', { matrix: { dataset: 'repeat' }, annotations: 'world', count: 3 }, 'id');
    await server.import(
      'Annotations',
      { file: annotationsOf((gene) => (gene < 20 ? 12 : gene >= 220 ? 1 : ownModule(gene))) },
      { name: 'swapped', ontology: 'go' },
    );
  });

  const ANALYSES = {
    QUALITY: { check: () => visitor.see('36 of 36 samples were used') },
    DIFFERENTIAL_EXPRESSION: {
      fill: () => compareOnly('C (12)'),
      check: async () =>
        expect(moduleGenes(1)).toEqual(expect.arrayContaining((await firstCells('Gene tests')).slice(0, 12))),
    },
    ENRICHMENT: {
      fill: () => compareOnly('C (12)'),
      check: async () =>
        expect(await firstCells('Term tests')).toEqual(
          expect.arrayContaining(['module 1 process', 'module 1 function']),
        ),
    },
    PRECLUSTERING: {
      async fill() {
        await openAdvanced();
        await visitor.field('Most subclasses').fill('2');
        await visitor.field('Rounds for the chance level').fill('0');
      },
      check: async () =>
        expect((await firstCells('Subclasses')).slice(0, 2).sort()).toEqual([
          'module 4 process (1)',
          'module 4 process (2)',
        ]),
    },
    BICLUSTERING: {
      fill: () => visitor.field('Biclusters to look for').fill('3'),
      check: async () => expect((await firstCells('Terms with p below 0.05'))[0]).toMatch(/^module [124] /),
    },
    CLASSIFICATION: {
      async fill() {
        await openAdvanced();
        await visitor.field('Method').selectOption('HOLDOUT');
        await visitor.field('Tuning trials').fill('3');
      },
      async check() {
        expect(await visitor.stat('Accuracy')).toBe('100.0%');
        expect(await rowsOf('Trials').count()).toBe(3);
      },
    },
    GENE_SELECTION: {
      async fill() {
        await openAdvanced();
        await visitor.field('Method').selectOption('HOLDOUT');
        await visitor.field('Random gene sets').fill('2');
      },
      check: async () => expect(await visitor.stat('Genes in retained terms')).toBe('40'),
    },
    PREDICTION: {
      async fill() {
        await visitor.see('The settings are in order');
        await visitor.field('Use').selectOption('stored');
        await visitor.field('True classes').selectOption('class');
      },
      check: async () => expect(await visitor.stat('Accuracy')).toBe('100.0%'),
    },
    COMPARISON: {
      async fill() {
        for (const study of ['Study 1', 'Study 2']) await compareOnly('C (12)', visitor.card(study));
      },
      check: async () => expect(await firstCells('Terms across studies')).toContain('module 1 process'),
    },
    REPLICATION: { check: async () => expect(await visitor.stat('Replicate')).toBe(await visitor.stat('Sets')) },
    MATCHING: { check: async () => expect(Number(await visitor.stat('Significant matches'))).toBeGreaterThan(0) },
    RELEASE_COMPARISON: {
      fill: () => compareOnly('C (12)'),
      check: async () =>
        expect(await firstCells('Changes')).toEqual(expect.arrayContaining(['module 1 process', 'module 12 process'])),
    },
  };

  test('these are all that the API has', async () => {
    const { enumValues } = await server.get('{ __type(name: "Analysis") { enumValues { name } } }');
    expect(enumValues.map(({ name }) => name).sort()).toEqual(Object.keys(ANALYSES).sort());
  });

  test.each(Object.entries(ANALYSES))('%s', async (analysis, { fill, check }) => {
    await visitor.open(`/new/${analysis.toLowerCase().replace('_', '-')}?dataset=planted&annotations=world`);
    await fill?.();
    await visitor.page.getByText(/in order\.|This very run/).waitFor();
    if (['GENE_SELECTION', 'COMPARISON'].includes(analysis)) await visitor.inspect();
    runs[analysis] = await start();
    await check();
    await visitor.inspect();

    const views = await visitor.page.getByRole('navigation', { name: 'Views' }).getByRole('link').allInnerTexts();
    for (const view of views.slice(1)) {
      await visitor.openView(view);
      await visitor.inspect({ quickly: true });
    }

    // Its form, filled in from the stored input, asks for the same run.
    await visitor.follow('Change settings');
    await visitor.see('This very run is stored');
  });
});

describe('reading a result', () => {
  test('the start page leads to the newest result of each kind', async () => {
    await visitor.open('/');
    await visitor.inspect();
    expect(await visitor.page.locator('.tile').count()).toBe(Object.keys(runs).length);
    await visitor.page.locator('.tile', { hasText: 'Preclustering' }).click();
    await visitor.page.waitForURL(`**${runs.PRECLUSTERING}`);
  });

  test('the keyboard opens a point of a figure, and Escape leads back to it', async () => {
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

  test('a ROC curve ranks the term that was split first', async () => {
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
    expect(await firstCells('Tests')).toContain('planted: B against A');
    await visitor.inspect();
  });

  test('the search box finds a term, whose page has its results', async () => {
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
    await rowsOf('Predictions').first().click();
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
      texts: expect.arrayContaining(['Higher in B (20)', '−log₁₀ p', 'log₂ fold change, B over A']),
    });
    expect(String(svg.content)).not.toMatch(/var\(|class=|<style/);
    expect([String(png.content.subarray(1, 4)), png.content.readUInt32BE(16)]).toEqual(['PNG', 4 * drawn.width]);
  });

  test('the queries that a view shows work as they are', async () => {
    await visitor.press('Show query');
    await visitor.page.getByRole('dialog').getByText('GeneTests', { exact: true }).click();
    await visitor.inspect();
    const [query, variables] = await visitor.page.locator('dialog details[open] pre').allInnerTexts();
    expect((await server.get(query, JSON.parse(variables))).result.tests.nodes).toHaveLength(240);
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
    await start();
    expect((await firstCells('Term tests')).sort()).toEqual([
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
    expect(await rowsOf('Gene tests').count()).toBeLessThan(50);

    await visitor.press('Gene', table);
    await table.getByRole('group').press('End');
    await table.getByRole('button', { name: 'row20000' }).waitFor();
    await table.getByRole('searchbox').fill('row1999');
    await table.getByText('11 of 20,000 rows').waitFor();
  });
});

describe('changing things', () => {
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
    expect(await server.get(`{ run(id: "${id}") { id } }`)).toBeNull();
  });

  test('a form shows why the server would refuse it', async () => {
    await visitor.open('/new/differential-expression?dataset=planted');
    await compareOnly('B (12)');
    await compareOnly('C (12)');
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
    await visitor.open('/datasets/large?view=runs');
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

describe('with tokens', () => {
  const tokens = {};
  const creation = (role) => `${role}: createToken(name: "${role}", role: ${role}) { secret }`;
  beforeAll(async () =>
    Object.assign(tokens, (await server.send(`mutation { ${creation('READER')} ${creation('ANALYST')} }`)).data),
  );

  async function signIn(token) {
    await visitor.field('Token').fill(token);
    await visitor.press('Sign in');
  }

  test('a link asks for one, refuses a wrong one, and then leads on', async () => {
    await visitor.open(runs.DIFFERENTIAL_EXPRESSION);
    await visitor.inspect();
    await signIn('wrong');
    await visitor.page.getByRole('alert').waitFor();
    expect(visitor.problems.splice(0)).toEqual([expect.stringContaining('401')]);
    await signIn(tokens.READER.secret);
    await visitor.card('Volcano plot').waitFor();
  });

  test('a reader downloads, and is offered nothing that starts or changes anything', async () => {
    await visitor.press('Download');
    const button = await visitor.page
      .getByRole('dialog')
      .getByRole('button', { name: /as TSV$/ })
      .first()
      .getAttribute('aria-label');
    expect(
      String((await visitor.download(button)).content)
        .trim()
        .split('\n'),
    ).toHaveLength(241);

    for (const path of [
      '/',
      runs.BICLUSTERING,
      runs.CLASSIFICATION,
      '/datasets/planted?view=samples',
      '/datasets/repeat',
      '/import',
      '/new/quality',
    ]) {
      await visitor.page.goto(server.url + path);
      await visitor.page.getByRole('heading').first().waitFor();
      await visitor.settle();
      const name = /^(Analys|New|Import|Add|Choose|Change|Edit|Delete|Start|Classify)/;
      const offers = visitor.page
        .getByRole('button', { name })
        .or(visitor.page.getByRole('link', { name }))
        .or(visitor.page.getByRole('textbox'));
      expect([path, await offers.allInnerTexts()]).toEqual([path, []]);
    }
  });

  test('an analyst uploads, and follows the import over the WebSocket', async () => {
    await visitor.press('Sign out');
    await signIn(tokens.ANALYST.secret);
    await visitor.follow('Import');
    await visitor.openView('Gene sets');
    await visitor.choose('GMT file', 'modules.gmt', tsv([['first', 'planted', ...moduleGenes(1)]]));
    await visitor.press('Import');
    await visitor.see('Imported');

    await visitor.open('/new/biclustering?dataset=repeat');
    await openAdvanced();
    await visitor.field('Algorithm').selectOption('SMOB');
    const socket = visitor.page.waitForEvent('websocket');
    await visitor.press('Start');
    await (await socket).waitForEvent('framereceived', ({ payload }) => payload.includes('RUNNING'));
    await visitor.press('Cancel');
    await visitor.see('This run was cancelled');
  });

  test('GraphiQL runs a query that was handed to it, with the same token', async () => {
    await visitor.press('Show query');
    const [graphiql] = await Promise.all([visitor.page.waitForEvent('popup'), visitor.follow('Open in GraphiQL')]);
    await graphiql.getByText('RunSummary').first().waitFor();
    await graphiql
      .getByRole('button', { name: /^(Run|Execute)/ })
      .first()
      .click();
    await graphiql.getByText('"CANCELLED"').waitFor();
  });
});
