import {
  BY_CLASS,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  MOUSE_GENES,
  ORTHOLOGUE_FILES,
  resultsText,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { annotationsOf, ownModule } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importWorld);
const visitor = useVisitor(server);
const B_AGAINST_A = { ...BY_CLASS, levels: ['A', 'B'] };
const runOf = async (analysis, input) => (await server.ask(analysis, input, 'id', 'wait: 60')).id;
const shownInput = async () => {
  const id = new URL(visitor.page.url()).pathname.split('/').at(-1);
  return (await server.get(`{ run(id: "${id}") { provenance { input } } }`)).provenance.input;
};
const choose = async (label, option) => {
  await visitor.field(label).selectOption(option);
  await visitor.settle();
};
const tick = (legend, name) =>
  visitor.page.getByRole('group', { name: legend, exact: true }).getByRole('checkbox', { name }).check();

async function openGeneTest(attribute) {
  await visitor.open('/new/differential-expression?dataset=planted');
  await choose('Groups by', attribute);
}

async function savedTable(title) {
  const { content } = await visitor.download(`Download ${title} as CSV`);
  return String(content)
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));
}

describe('a gene test', () => {
  test('sets some groups against others, and offers its R script', async () => {
    await openGeneTest('class');
    await choose('Question', 'weights');
    await tick('The average of', 'B');
    await visitor.field('Smallest change of interest').fill('0.5');
    await visitor.card('Before you start').locator('code').waitFor();
    await visitor.inspect({ quickly: true });
    await visitor.start();
    const { question, minLog2FoldChange } = (await shownInput()).groups;
    expect(Object.fromEntries(question.weights.map(({ level, weight }) => [level, weight]))).toEqual({
      A: -1,
      B: 0.5,
      C: 0.5,
    });
    expect([minLog2FoldChange, await visitor.stat('Higher')]).toEqual([0.5, '40']);
    const script = await visitor.download('An R script that repeats the test with edgeR and limma as R');
    expect(String(script.content)).toContain('treat(');
  });

  test('draws a fitted curve, and lines by group for an interaction', async () => {
    await openGeneTest('hours');
    await choose('Question', 'curve');
    await visitor.start();
    const [strongest] = await visitor.firstCells('Gene tests');
    expect(moduleGenes(4)).toContain(strongest);
    await visitor.rowsOf('Gene tests').first().click();
    await visitor.card(`${strongest} along hours`).getByText('The line is the fit').waitFor();
    await visitor.inspect({ quickly: true });

    await openGeneTest('class');
    await choose('Question', 'interaction');
    await choose('Depends on', 'hours');
    await visitor.start();
    await visitor.rowsOf('Gene tests').first().click();
    await visitor.see('Lines join each group’s means');
    expect(await visitor.page.locator('.detail .paper path[stroke^="#"][d*="L"]').count()).toBe(3);
    await visitor.inspect({ quickly: true });
  });

  test('takes the scores of terms, which an enrichment does not offer', async () => {
    await openGeneTest('class');
    await visitor.leaveOut('C (12)');
    await choose('Analyse', 'terms');
    await visitor.start();
    expect((await visitor.firstCells('Set tests')).slice(0, 2)).toContain('module 1 process');
    await visitor.rowsOf('Set tests').first().click();
    await visitor.card('Score in planted').waitFor();
    await visitor.inspect({ quickly: true });

    await visitor.open('/new/enrichment');
    await visitor.field('Question').waitFor();
    expect(await visitor.field('Analyse').count()).toBe(0);
  });
});

test('an enrichment shows its shifts, with the genes that lead one', async () => {
  await visitor.open(`/runs/${await runOf('enrichment', { source: { groups: B_AGAINST_A }, annotations: 'world' })}`);
  await visitor.openView('Shifts');
  await visitor.rowsOf('Shifts of terms').getByText('module 1 process').click();
  await visitor.card('Leading genes').waitFor();
  expect(await visitor.stat('Shifts')).toBe('Rises');
  expect((await savedTable('Running sum')).map(([gene]) => gene).sort()).toEqual(moduleGenes(1).sort());
  await visitor.inspect();
});

test('a collection’s set falls, and opens with its running sum', async () => {
  const gmt = [1, 5, 6].map((module) => [`set ${module}`, '', ...moduleGenes(module)].join('\t')).join('\n');
  await server.import('Collection', { file: gmt }, { name: 'pathways' });
  const source = { groups: { ...BY_CLASS, levels: ['B', 'A'] } };
  const id = await runOf('enrichment', { source, annotations: 'world', settings: { collections: ['pathways'] } });
  await visitor.open(`/runs/${id}?view=gene-sets`);
  await visitor.card('Rising and falling sets').getByText('set 1').waitFor();
  await visitor.rowsOf('Set tests').getByText('set 1').click();
  await visitor.card('Leading genes').waitFor();
  expect(await visitor.stat('Shifts')).toBe('Falls');
  await visitor.inspect({ quickly: true });
});

test('a contrast is made within each level of an attribute', async () => {
  await visitor.open('/new/comparison?dataset=planted');
  await visitor.press('Remove study 2');
  await choose('Groups by', 'class');
  await visitor.leaveOut('C (12)');
  await choose('Separately within each', 'batch');
  await visitor.start();
  expect(await visitor.stat('Studies')).toBe('3');
  await visitor.openView('Shifts');
  await visitor.card('Shifts by study').getByText('module 1 process').waitFor();
  await visitor.inspect({ quickly: true });
});

describe('a table of DESeq2', () => {
  test('goes through the drop zone to an enrichment, and onto the pages of its genes', async () => {
    await visitor.open('/');
    await visitor.drop({ 'deseq.tsv': resultsText() });
    await visitor.see('“deseq.tsv” will be read.');
    await visitor.press('Import');
    await visitor.follow('Find its terms');
    await visitor.start();
    expect(await visitor.firstCells('Term tests')).toContain('module 1 process');
    await visitor.openView('Shifts');
    await visitor.see('Read this as a ranking');

    await visitor.open('/genes/world/GENE1?view=imported-results');
    await visitor.rowsOf('In imported results').getByText('deseq').waitFor();
  });

  test('is compared with a contrast of ours in one run', async () => {
    await visitor.open('/new/comparison?dataset=planted');
    await visitor.press('Remove study 2');
    await choose('Groups by', 'class');
    await visitor.leaveOut('C (12)');
    await tick('Imported results', 'deseq');
    await visitor.start();
    expect(await visitor.stat('Genes that replicate')).toBe('20');
    for (const view of ['Shifts', 'Studies', 'Genes']) {
      await visitor.openView(view);
      await visitor.inspect({ quickly: true });
    }
    await visitor.rowsOf('Genes across studies').first().click();
    await visitor.rowsOf('In imported results').getByText('deseq').waitFor();
  });

  test('is the source of a release comparison', async () => {
    await server.import('Annotations', { file: annotationsOf(ownModule) }, { name: 'later', ontology: 'go' });
    await visitor.open('/new/release-comparison');
    await choose('From', 'results');
    await visitor.start();
    expect((await shownInput()).source.results).toBe('deseq');
    await visitor.inspect({ quickly: true });
  });

  test('is found as similar or opposite, and compared in one click', async () => {
    await server.import('Results', { file: resultsText(-1) }, { name: 'cure' });
    const id = await runOf('differentialExpression', { groups: B_AGAINST_A, annotations: 'world' });
    await visitor.open(`/runs/${id}?view=similar`);
    await visitor.see('deseq');
    await choose('Show', 'opposite');
    await visitor.card('What else looks like this?').locator('li:first-child').getByText('cure').waitFor();
    await visitor.inspect({ quickly: true });
    await visitor.press('Compare with cure');
    await visitor.page.getByRole('heading', { name: 'planted and cure' }).waitFor();
    await visitor.card('Methods').waitFor();
    expect(await visitor.stat('Correlation')).toMatch(/^-0\.9/);
  });

  test('is deleted from the start page', async () => {
    await visitor.open('/');
    await visitor.press('Delete “cure”');
    await visitor.press('Delete', visitor.page.getByRole('dialog'));
    await visitor.page.locator('li', { hasText: 'cure' }).first().waitFor({ state: 'detached' });
    expect(await server.get('{ importedResults { name } }')).toEqual([{ name: 'deseq' }]);
  });
});

test('dropped orthologues carry a mouse study over, and account for the genes that are lost', async () => {
  await importTable(server, 'mice', { labels: MOUSE_GENES });
  await visitor.open('/import');
  await visitor.drop({ gene_info: ORTHOLOGUE_FILES.genes, 'mart.tsv': ORTHOLOGUE_FILES.file });
  await visitor.see('“mart.tsv” will be read.');
  await visitor.press('Import');
  await visitor.see('Imported');

  await visitor.open('/new/differential-expression?dataset=mice');
  await choose('Groups by', 'class');
  await choose('Orthologues', 'mart');
  await visitor.start();
  await visitor.rowsOf('Gene tests').first().click();
  await visitor.page.locator('.detail .paper').waitFor();
  await visitor.openView('Design and filters');
  await visitor.see('Has no one-to-one orthologue');
  expect(await visitor.stat('Genes tested')).toBe('238');
});

test('a term’s page gives its score in each sample', async () => {
  await visitor.open(`/terms/go/${moduleTerm(1)}?view=scores&dataset=planted&by-planted=class&colour-planted=`);
  const high = (await savedTable('Score in planted')).filter((row) => Number(row.at(-1)) > 0.3);
  expect(high.map(([, level]) => level)).toEqual(Array(12).fill('B'));
  await visitor.inspect({ quickly: true });
});
