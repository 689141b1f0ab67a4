// What the writers make, the readers take as it is.
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { readGmt } from '../../../src/formats/readGmt.js';
import { matrixAsTable } from '../../../src/formats/write/LabelledMatrix.js';
import { tableOf } from '../../../src/formats/write/Table.js';
import { writeDelimited } from '../../../src/formats/write/writeDelimited.js';
import { writeGct } from '../../../src/formats/write/writeGct.js';
import { writeGmt } from '../../../src/formats/write/writeGmt.js';
import { writeXlsx } from '../../../src/formats/write/writeXlsx.js';
import { fileOf, readAll, readWhole, tabbed } from '../files.js';

const RUNS = { seed: 1, numRuns: 40 };
const fileFrom = async (pieces) => fileOf(await buffer(pieces));

/** The attributes that a sheet gives a matrix of its samples. */
async function attributesFrom(write, table) {
  const matrix = tabbed(['gene', ...table.rows.map(([sample]) => sample)], ['TP53', ...table.rows.map(() => 1.5)]);
  return (await readAll({ matrix }, { samples: await fileFrom(write(table)) })).attributes;
}

/** Readers trim names, so these begin and end plainly. */
const nameOf = (first, characters) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 }).map((middle) => `${first}${middle}x`);
const AWKWARD = [...'a1 é𝛼"\',;#&<>=-_.', '_x0041_'];
const names = (first, least, most) => fc.uniqueArray(nameOf(first, AWKWARD), { minLength: least, maxLength: most });

const value = fc
  .oneof(fc.double({ noDefaultInfinity: true }), fc.integer(), fc.constant(NaN))
  .map((number) => number + 0);
const matrices = fc.tuple(names('S', 2, 30), names('G', 1, 8), fc.boolean()).chain(([columns, labels, hasSymbols]) => {
  // The first value is there, since a row without any is no row to a reader.
  const values = fc.tuple(fc.constant(0.5), ...columns.slice(1).map(() => value));
  const symbol = fc.constant(hasSymbols ? 'TP53' : null);
  return fc
    .tuple(...labels.map((label) => fc.record({ label: fc.constant(label), symbol, values })))
    .map((rows) => ({ columns, hasSymbols, rowCount: rows.length, rows }));
});

const TABLE_WRITERS = {
  TSV: (table) => writeDelimited(table, '\t'),
  CSV: (table) => writeDelimited(table, ','),
  xlsx: (table) => writeXlsx([{ name: 'sheet', table }]),
};

test.each([
  ...Object.entries(TABLE_WRITERS).map(([format, write]) => [format, (matrix) => write(matrixAsTable(matrix))]),
  ['GCT', writeGct],
])('a matrix as %s', async (_, write) => {
  await fc.assert(
    fc.asyncProperty(matrices, async (matrix) => {
      const { sampleNames, rows } = await readWhole(await fileFrom(write(matrix)));
      expect([sampleNames, rows]).toEqual([matrix.columns, matrix.rows.map(({ label, values }) => [label, ...values])]);
    }),
    RUNS,
  );
});

test.each(Object.entries(TABLE_WRITERS))('a sample sheet as %s', async (_, write) => {
  const sheets = names('S', 2, 8).chain((samples) =>
    fc.tuple(
      ...samples.map((sample) =>
        fc.tuple(fc.constant(sample), nameOf('L', AWKWARD), fc.integer({ min: -99, max: 99 })),
      ),
    ),
  );
  await fc.assert(
    fc.asyncProperty(sheets, async (rows) => {
      expect(await attributesFrom(write, tableOf(['sample', 'level', 'dose'], rows))).toEqual({
        level: rows.map(([, level]) => level),
        dose: rows.map(([, , dose]) => String(dose)),
      });
    }),
    RUNS,
  );
});

test('gene sets as GMT', async () => {
  const set = fc.record({
    name: nameOf('N', AWKWARD),
    description: fc.option(nameOf('D', AWKWARD)),
    genes: fc.uniqueArray(nameOf('G', "a1é-._'"), { minLength: 1 }),
  });
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(set, { minLength: 1, selector: ({ name }) => name }), async (sets) => {
      expect((await readGmt(await fileFrom(writeGmt(sets)))).sets).toEqual(sets);
    }),
    RUNS,
  );
});

test('a workbook keeps a formula as text, survives a control character, and marks a cell that it had to cut', async () => {
  const texts = ['=SUM(A1)', 'a\u0001b', 'long'.repeat(10_000)];
  const table = tableOf(
    ['sample', 'note'],
    texts.map((text, sample) => [`S${sample}`, text]),
  );
  const [formula, control, long] = (await attributesFrom(TABLE_WRITERS.xlsx, table)).note;
  expect([formula, control, long.length]).toEqual([texts[0], 'a b', 32_767]);
  expect(long).toMatch(/^long.* … \(cut short; the TSV has all\)$/);
});
