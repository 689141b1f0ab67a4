import fc from 'fast-check';
import { FormatError } from '../../src/formats/FormatError.js';
import { Random } from '../../src/methods/Random.js';
import { readAll, tabbed } from './files.js';

const ROW_COUNT = 80;
const sum = (values) => values.reduce((total, value) => total + value);
const mean = (values) => sum(values) / values.length;

const SCALES = {
  counts: (level) => Math.floor(2 ** level),
  linear: (level) => Number((2 ** level / 7).toFixed(3)),
  log: (level) => Number((level + 3).toFixed(3)),
};

/** What tables of results and annotation hold beside their samples. */
const STATISTICS = {
  p: (_, random) => random.uniform().toPrecision(3),
  minusLogP: (_, random) => (-3 * Math.log10(random.uniform())).toFixed(3),
  t: (_, random) => (3 * random.normal()).toFixed(3),
  length: (_, random) => Math.round(Math.exp(7.5 + random.normal())),
  chromosome: (_, random) => 1 + random.integer(22),
  flag: (_, random) => Number(random.uniform() < 0.3),
  rank: (_, __, row) => row + 1,
  mean: (values) => mean(values).toFixed(3),
  sum: (values) => sum(values).toFixed(3),
  maximum: (values) => Math.max(...values),
  deviation: (values) =>
    Math.sqrt(sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1)).toFixed(3),
};

const WORDS = ['liver', 'kidney', 'brain', 'heart', 'lung', 'spleen', 'zeta', 'omega', 'kappa', 'wald', 'delta'];
const TITLES = {
  series: (column) => `V${column + 1}`,
  words: (column) => WORDS[column],
  mixed: (column, isSample) => (isSample ? `${column % 2 ? 'ctrl' : 'drug'}_${column}` : WORDS[column]),
};

const study = fc.record({
  seed: fc.nat(),
  sampleCount: fc.integer({ min: 3, max: 8 }),
  scale: fc.constantFrom(...Object.keys(SCALES)),
  titles: fc.constantFrom(...Object.keys(TITLES)),
  corner: fc.constantFrom('gene', 'ID', 'what'),
  hasSheet: fc.boolean(),
});

/** The outcome of reading a study with these further columns, all in a random order, and that of the clean study. */
async function readWith({ seed, sampleCount, scale, titles, corner, hasSheet }, statistics) {
  const random = new Random(seed);
  const rows = Array.from({ length: ROW_COUNT }, () => {
    const level = 5 + 2.5 * random.normal();
    return Array.from({ length: sampleCount }, () => SCALES[scale](level + 0.4 * random.normal()));
  });
  const samples = rows[0].map((_, sample) => [TITLES[titles](sample, true), ...rows.map((row) => row[sample])]);
  const added = statistics.map((name, at) => [
    TITLES[titles](sampleCount + at, false),
    ...rows.map((values, row) => STATISTICS[name](values, random, row)),
  ]);
  const labels = [corner, ...rows.map((_, row) => `gene${row}x`)];
  const columns = random.shuffle([labels, ...samples, ...added]);
  const files = { matrix: tabbed(...labels.map((_, line) => columns.map((column) => column[line]))) };
  if (hasSheet) files.sheet = tabbed(['sample', 'group'], ...samples.map(([name]) => [name, 'x']));
  const kept = [labels, ...columns.filter((column) => samples.includes(column))];
  const [[, ...sampleNames], ...clean] = labels.map((_, line) => kept.map((column) => column[line]));
  return { outcome: await readAll(files).catch((error) => error), clean: { sampleNames, rows: clean } };
}

test('a matrix with unknown statistics among its columns gives the clean result or a refusal', async () => {
  const statistics = fc.subarray(Object.keys(STATISTICS), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(study, statistics, async (chosen, names) => {
      const { outcome, clean } = await readWith(chosen, names);
      if (outcome instanceof FormatError) expect(outcome.message).toMatch(/--set-aside|--label-column/);
      else expect(outcome).toMatchObject(clean);
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
});

test('a matrix without them is read, in whatever order its columns are', async () => {
  await fc.assert(
    fc.asyncProperty(study, async (chosen) => {
      const { outcome, clean } = await readWith({ ...chosen, corner: 'gene' }, []);
      expect(outcome).toMatchObject(clean);
    }),
    { seed: 2, numRuns: 60, endOnFailure: true },
  );
});

test('cells of every depth, named by barcodes, stay samples', async () => {
  const random = new Random(4);
  const sampleNames = Array.from({ length: 400 }, () =>
    Array.from({ length: 14 }, () => 'ACGT'[random.integer(4)]).join(''),
  );
  const depths = sampleNames.map(() => Math.exp(random.normal()));
  const rows = Array.from({ length: 60 }, (_, row) => {
    const level = Math.exp(1.5 * random.normal());
    return [`g${row}`, ...depths.map((depth) => Math.floor(-Math.log(random.uniform()) * level * depth))];
  });
  expect((await readAll({ matrix: tabbed(['gene', ...sampleNames], ...rows) })).sampleNames).toEqual(sampleNames);
});

test.each([
  ['a library that failed', (count, row) => Number(count > 500 || row === 3)],
  ['a library of a fiftieth of the depth', (count) => Math.floor(count / 50)],
  ['a column of zeros', () => 0],
])('%s stays a sample', async (_, spoil) => {
  const random = new Random(3);
  const rows = Array.from({ length: 400 }, (_, row) => {
    const level = 3 + 2.5 * random.normal();
    const counts = [0, 1, 2, 3].map(() => SCALES.counts(level + 0.4 * random.normal()));
    return [`g${row}`, ...counts.with(3, spoil(counts[3], row))];
  });
  const sampleNames = ['s1', 's2', 's3', 's4'];
  expect(await readAll({ matrix: tabbed(['gene', ...sampleNames], ...rows) })).toMatchObject({ sampleNames, rows });
});
