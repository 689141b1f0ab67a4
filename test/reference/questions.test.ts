// Expected values come from edgeR and limma, through questions.R beside this file.
import { join } from 'node:path';
import { groupBy, indexes } from '../../src/base/collections.js';
import { Random } from '../../src/methods/Random.js';
import { scratchFolder } from '../support/commands.js';
import {
  dataPath,
  exportTest,
  importBladder,
  importCounts,
  importFlu,
  largest,
  readTable,
  relativeError,
  report,
  runR,
  server,
} from '../support/referenceData.js';

const weights = (byLevel) => ({ weights: Object.entries(byLevel).map(([level, weight]) => ({ level, weight })) });
const crossed = (attribute, levels?) => ({ interactionWith: { attribute, levels } });
const counts = (dataset) => ({ dataset, normalization: 'TMM' });

const SYMPTOMS = { matrix: { dataset: 'flu' }, attribute: 'Condition', levels: ['asx', 'sx'] };
const ENDS = { ...SYMPTOMS, question: crossed('Hours', ['0', '77']) };
const ILL = { matrix: { dataset: 'flu', samples: [{ attribute: 'Condition', values: ['sx'] }] }, attribute: 'Hours' };
const TUMOURS = {
  matrix: { dataset: 'bladder' },
  attribute: 'cancer',
  question: weights({ Cancer: 1, Biopsy: -0.5, Normal: -0.5 }),
};
const CELLS = { matrix: counts('mammary'), attribute: 'CellType' };
const MILK = { ...CELLS, attribute: 'Status', question: weights({ lactate: 1, pregnant: -0.5, virgin: -0.5 }) };

const QUESTIONS = {
  'symptoms by hours, with subjects': { ...SYMPTOMS, question: crossed('Hours') },
  'two by two, with subjects': ENDS,
  'two by two, with a covariate': { ...ENDS, independent: true, adjustFor: ['Age'] },
  'two by two': { ...ENDS, independent: true },
  'a line, with subjects': { ...ILL, question: { trend: 1 } },
  'a line': { ...ILL, question: { trend: 1 }, independent: true },
  'a curve, with subjects': { ...ILL, question: { trend: 3 } },
  'a curve, with a covariate': { ...ILL, question: { trend: 4 }, independent: true, adjustFor: ['Gender'] },
  'weights, with subjects': { ...ILL, question: weights({ 0: -1, 69: 0.5, 77: 0.5 }) },
  'a threshold, with subjects': { ...ILL, levels: ['0', '77'], minLog2FoldChange: 0.5 },
  weights: TUMOURS,
  'weights and a threshold, with a covariate': { ...TUMOURS, adjustFor: ['batch'], minLog2FoldChange: 0.5 },
  'counts: cell type by status': { ...CELLS, question: crossed('Status') },
  'counts: two by two': { ...CELLS, question: crossed('Status', ['lactate', 'pregnant']) },
  'counts: weights': MILK,
  'counts: weights, with a covariate': { ...MILK, adjustFor: ['CellType'] },
  'counts: a line': { ...CELLS, attribute: 'stage', question: { trend: 1 } },
  'counts: a curve, with a covariate': {
    ...CELLS,
    attribute: 'stage',
    question: { trend: 2 },
    adjustFor: ['CellType'],
  },
  'counts: a threshold, with subjects': {
    matrix: counts('airway'),
    attribute: 'dex',
    subject: 'celltype',
    minLog2FoldChange: 1,
  },
  'counts: two by two, with subjects': {
    matrix: counts('kang'),
    attribute: 'stim',
    question: crossed('celltype', ['B cells', 'CD14+ Monocytes']),
  },
};

let inR;

beforeAll(async () => {
  inR = scratchFolder();
  const computing = runR(['test/reference/questions.R', dataPath(''), inR]);
  await importFlu();
  await importBladder();
  await importCounts();
  const stages = readTable(dataPath('external/mammary/samples.tsv')).map(({ SampleName, Status }) => [
    SampleName,
    String(1 + ['virgin', 'pregnant', 'lactate'].indexOf(Status)),
  ]);
  await server.setAttribute('mammary', 'stage', Object.fromEntries(stages));
  await computing;
});

test.each(Object.entries(QUESTIONS))('p and fold changes equal limma’s: %s', async (name, groups) => {
  const tests = await server.nodes(
    'differentialExpression',
    { groups },
    'tests',
    'row { labels } log2FoldChange pValue { p }',
  );
  const own = new Map(tests.map((test) => [test.row.labels[0], test]));
  const expected = readTable(join(inR, name));
  expect(own.size).toBe(expected.length);
  const errors = expected.flatMap(({ label, p, change }) => [
    relativeError(own.get(label).pValue.p, Number(p)),
    change ? Math.abs(own.get(label).log2FoldChange - Number(change)) : 0,
  ]);
  expect(report(name, largest(errors))).toBeLessThan(1e-6);
});

test.each([
  ['an interaction with subjects', QUESTIONS['two by two, with subjects']],
  ['a curve', QUESTIONS['a curve, with a covariate']],
  [
    'weights on counts, with the default library sizes',
    { ...MILK, matrix: { dataset: 'mammary' }, adjustFor: ['CellType'] },
  ],
  ['cells added up by donor', { ...QUESTIONS['counts: two by two, with subjects'], matrix: { dataset: 'kang' } }],
  ['a threshold', QUESTIONS['a threshold, with subjects']],
  ['subjects averaged, with a covariate', { ...SYMPTOMS, adjustFor: ['Age'] }],
  ['a rank test', { ...SYMPTOMS, independent: true }],
])('the R script gives the stored values: %s', async (name, groups) => {
  const folder = await exportTest({ groups });
  await runR(['script.r'], { cwd: folder });
  const repeated = new Map(
    readTable(join(folder, 'reproduced.tsv')).map((row) => [JSON.parse(row['"label"']), row['"P.Value"']]),
  );
  const stored = readTable(join(folder, 'tests.tsv'));
  expect(repeated.size).toBe(stored.length);
  expect(
    report(name, largest(stored.map(({ label, p }) => relativeError(Number(p), Number(repeated.get(label)))))),
  ).toBeLessThan(1e-6);
});

describe('with shuffled labels', () => {
  const flu = () => readTable(dataPath('packaged/flu/samples.tsv'));
  const withinSubjects = (random) =>
    [...groupBy(flu(), ({ Subject }) => Subject).values()].flatMap((visits) => {
      const hours = random.shuffle(visits.map(({ Hours }) => Hours));
      return visits.map(({ sample }, visit) => [sample, hours[visit]]);
    });
  // Where symptoms are dealt anew, a chance split still has more of the ill on one side. Their times are shuffled instead.
  const AT_RANDOM = { ...ILL, attribute: 'any hour' };

  test('no kind of question finds a gene, in at least 9 of 10 shuffles', async () => {
    const kinds = {
      weights: { ...AT_RANDOM, question: weights({ 0: -1, 69: 0.5, 77: 0.5 }) },
      interaction: { ...SYMPTOMS, question: crossed('any hour') },
      line: { ...AT_RANDOM, question: { trend: 1 } },
      curve: { ...AT_RANDOM, question: { trend: 3 } },
      threshold: { ...AT_RANDOM, levels: ['0', '77'], minLog2FoldChange: 0.2 },
    };
    const empty = Object.fromEntries(Object.keys(kinds).map((kind) => [kind, 0]));
    for (const seed of indexes(10)) {
      await server.setAttribute('flu', 'any hour', Object.fromEntries(withinSubjects(new Random(seed))));
      for (const [kind, groups] of Object.entries(kinds)) {
        const { tests } = await server.result(
          'differentialExpression',
          { groups },
          'tests(filter: { maxAdjusted: 0.05 }) { totalCount }',
        );
        if (tests.totalCount === 0) empty[kind]++;
      }
    }
    expect(Math.min(...Object.values(report('shuffles without a gene', empty)))).toBeGreaterThanOrEqual(9);
  });
});
