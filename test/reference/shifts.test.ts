// Expected values come from limma, through shifts.R beside this file.
import { join } from 'node:path';
import { Random } from '../../src/methods/Random.js';
import { scratchFolder } from '../support/commands.js';
import {
  dataPath,
  exportTest,
  importBladder,
  importCounts,
  importNamed,
  largest,
  readTable,
  relativeError,
  report,
  runR,
  server,
} from '../support/referenceData.js';

const BIOLOGICAL_PROCESS = 'GO:0008150';
const vaccinated = (dataset) => ({ matrix: { dataset }, attribute: 'bloodDrawDay', levels: ['d0', 'd7'] });
const diseased = (dataset, attribute = 'group') => ({
  source: { groups: { matrix: { dataset }, attribute } },
  annotations: 'human',
});
const shiftedCount = async (input) =>
  (await server.result('enrichment', input, 'terms(filter: { shifted: true }) { totalCount }')).terms.totalCount;
let terms;

beforeAll(async () => {
  await importBladder();
  await importCounts();
  for (const cohort of ['GSE59635', 'GSE59654']) await importNamed('packaged/flu-vaccine', cohort);
  terms = join(scratchFolder(), 'terms.gmt');
  await server.output('export', 'human', '--output', terms);
});

test.each([
  [
    'a covariate',
    { matrix: { dataset: 'bladder' }, attribute: 'cancer', levels: ['Biopsy', 'Cancer'], adjustFor: ['batch'] },
    '~ factor(batch) + cancer',
  ],
  ['pairs', vaccinated('GSE59654'), '~ subjectId + bloodDrawDay'],
  [
    'voom’s weights',
    { matrix: { dataset: 'airway', normalization: 'TMM' }, attribute: 'dex', adjustFor: ['celltype'] },
    '~ celltype + dex',
  ],
])('both tests equal limma’s: %s', async (name, groups, model) => {
  const folder = await exportTest({ groups, annotations: 'human' });
  await runR(['test/reference/shifts.R', folder, terms, BIOLOGICAL_PROCESS, model]);
  const expected = new Map(readTable(join(folder, 'shifts.tsv')).map((row) => [row.term, row]));
  const tested = await server.nodes(
    'enrichment',
    { source: { groups }, annotations: 'human' },
    'terms',
    'term { accession } annotatedCount shift { up selfContained { p } competitive { p } }',
    { args: 'filter: { aspect: BIOLOGICAL_PROCESS }' },
  );
  const pairs = tested
    .filter(({ term }) => term.accession !== BIOLOGICAL_PROCESS)
    .map((own) => [own, expected.get(own.term.accession)]);
  expect(pairs.length).toBeGreaterThan(3000);
  expect(
    pairs
      .filter(
        ([own, limma]) => own.annotatedCount !== Number(limma.NGenes) || own.shift.up !== (limma.Direction === 'Up'),
      )
      .slice(0, 3),
  ).toEqual([]);
  const errors = report(name, {
    fry: largest(pairs.map(([{ shift }, limma]) => relativeError(shift.selfContained.p, Number(limma.PValue)))),
    camera: largest(pairs.map(([{ shift }, limma]) => relativeError(shift.competitive.p, Number(limma.competitive)))),
  });
  expect(Math.max(errors.fry, errors.camera)).toBeLessThan(1e-6);
});

// The counts are those of limma's two tests on the same studies.
test.each([
  ['GSE1145', 610],
  ['GSE14924_CD4', 450],
  ['GSE24739_G0', 330],
  ['GSE38666_stroma', 290],
])('%s has about %i shifted terms, and none with its labels shuffled', async (study, expected) => {
  await importNamed('external/diseases', study);
  const found = report(study, await shiftedCount(diseased(study)));
  const sheet = readTable(dataPath(`external/diseases/${study}.samples.tsv`));
  const labels = new Random(1).shuffle(sheet.map(({ group }) => group));
  await server.setAttribute(
    study,
    'shuffled',
    Object.fromEntries(sheet.map(({ sample }, index) => [sample, labels[index]])),
  );
  expect(await shiftedCount(diseased(study, 'shuffled'))).toBe(0);
  expect(relativeError(found, expected)).toBeLessThan(0.15);
});

test('a week after vaccination, the unfolded protein response rises in both cohorts together', async () => {
  await server.command(
    'import',
    'collection',
    dataPath('external/formats/h.all.v7.0.symbols.gmt'),
    '--name',
    'hallmark',
  );
  const input = {
    contrasts: ['GSE59635', 'GSE59654'].map(vaccinated),
    annotations: 'human',
    enrichment: { collections: ['hallmark'] },
  };
  const sets = await server.nodes(
    'comparison',
    input,
    'sets',
    'set { name } shift { up significant selfContained { adjusted } competitive { adjusted } }',
  );
  const { shift } = report(
    'vaccination',
    sets.find(({ set }) => set.name === 'HALLMARK_UNFOLDED_PROTEIN_RESPONSE'),
  );
  expect(shift).toMatchObject({ up: true, significant: true });
  expect(Math.max(shift.selfContained.adjusted, shift.competitive.adjusted)).toBeLessThan(0.01);
});

test('scores of terms tell tumours from normal bladder, and do not depend on the other samples', async () => {
  const scored = (samples) => ({
    groups: {
      matrix: { dataset: 'bladder', samples, scores: { annotations: 'human', aspect: 'BIOLOGICAL_PROCESS' } },
      attribute: 'cancer',
    },
  });
  const two = scored([{ attribute: 'cancer', values: ['Normal', 'Cancer'] }]);
  const [all, some] = [
    readTable(join(await exportTest(scored(null)), 'matrix.tsv')),
    readTable(join(await exportTest(two), 'matrix.tsv')),
  ];
  expect(some.length).toBeGreaterThan(3000);
  expect(Object.keys(some[0]).length).toBeLessThan(Object.keys(all[0]).length);
  const among = new Map(all.map((row) => [row.label, row]));
  expect(
    some.filter((row) => Object.entries(row).some(([sample, score]) => among.get(row.label)[sample] !== score)).length,
  ).toBe(0);
  const { tests } = await server.result(
    'differentialExpression',
    two,
    'tests(first: 5) { nodes { row { term { name } } pValue { adjusted } } }',
  );
  expect(report('bladder', tests.nodes).every(({ row, pValue }) => row.term && pValue.adjusted < 1e-3)).toBe(true);
});
