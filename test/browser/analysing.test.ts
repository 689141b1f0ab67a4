import { moduleGenes } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { importAwkwardWorld } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

const server = useServer(importAwkwardWorld);
const visitor = useVisitor(server);
/** The address of each analysis's finished run. Later forms build on the earlier ones. */
const runs = {};

beforeAll(() => server.result('biclustering', { matrix: { dataset: 'repeat' }, annotations: 'world', count: 3 }, 'id'));

const ANALYSES = {
  QUALITY: { check: () => visitor.see('36 of 36 samples were used') },
  DIFFERENTIAL_EXPRESSION: {
    fill: () => visitor.leaveOut('C (12)'),
    check: async () =>
      expect(moduleGenes(1)).toEqual(expect.arrayContaining((await visitor.firstCells('Gene tests')).slice(0, 12))),
  },
  ENRICHMENT: {
    fill: () => visitor.leaveOut('C (12)'),
    check: async () =>
      expect(await visitor.firstCells('Term tests')).toEqual(
        expect.arrayContaining(['module 1 process', 'module 1 function']),
      ),
  },
  PRECLUSTERING: {
    async fill() {
      await visitor.openAdvanced();
      await visitor.field('Most subclasses').fill('2');
      await visitor.field('Rounds for the chance level').fill('0');
    },
    check: async () =>
      expect((await visitor.firstCells('Subclasses')).slice(0, 2).sort()).toEqual([
        'module 4 process (1)',
        'module 4 process (2)',
      ]),
  },
  BICLUSTERING: {
    fill: () => visitor.field('Biclusters to look for').fill('3'),
    check: async () => expect((await visitor.firstCells('Terms with p below 0.05'))[0]).toMatch(/^module [124] /),
  },
  CLASSIFICATION: {
    async fill() {
      await visitor.openAdvanced();
      await visitor.field('Method').selectOption('HOLDOUT');
      await visitor.field('Tuning trials').fill('3');
    },
    async check() {
      expect(await visitor.stat('Accuracy')).toBe('100.0%');
      expect(await visitor.rowsOf('Trials').count()).toBe(3);
    },
  },
  GENE_SELECTION: {
    async fill() {
      await visitor.openAdvanced();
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
      for (const study of ['Study 1', 'Study 2']) await visitor.leaveOut('C (12)', visitor.card(study));
    },
    check: async () => expect(await visitor.firstCells('Terms across studies')).toContain('module 1 process'),
  },
  REPLICATION: { check: async () => expect(await visitor.stat('Replicate')).toBe(await visitor.stat('Sets')) },
  MATCHING: { check: async () => expect(Number(await visitor.stat('Significant matches'))).toBeGreaterThan(0) },
  RELEASE_COMPARISON: {
    fill: () => visitor.leaveOut('C (12)'),
    check: async () =>
      expect(await visitor.firstCells('Changes')).toEqual(
        expect.arrayContaining(['module 1 process', 'module 12 process']),
      ),
  },
};

test('these are all that the API has', async () => {
  const { enumValues } = await server.get('{ __type(name: "Analysis") { enumValues { name } } }');
  expect(enumValues.map(({ name }) => name).sort()).toEqual(Object.keys(ANALYSES).sort());
});

test.each(Object.entries(ANALYSES))(
  '%s is started from its form, and shows what was planted',
  async (analysis, { fill, check }) => {
    await visitor.open(`/new/${analysis.toLowerCase().replace('_', '-')}?dataset=planted&annotations=world`);
    await fill?.();
    await visitor.page.getByText(/in order\.|This very run/).waitFor();
    if (['GENE_SELECTION', 'COMPARISON'].includes(analysis)) await visitor.inspect();
    runs[analysis] = await visitor.start();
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
  },
);

test('the start page leads to the newest result of each kind', async () => {
  await visitor.open('/');
  await visitor.inspect();
  expect(await visitor.page.locator('.tile').count()).toBe(Object.keys(runs).length);
  await visitor.page.locator('.tile', { hasText: 'Preclustering' }).click();
  await visitor.page.waitForURL(`**${runs.PRECLUSTERING}`);
});
