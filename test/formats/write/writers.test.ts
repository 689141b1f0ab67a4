import { buffer, text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { tableOf } from '../../../src/formats/write/Table.js';
import { writeDelimited } from '../../../src/formats/write/writeDelimited.js';
import { writeGct } from '../../../src/formats/write/writeGct.js';
import { writeGmt } from '../../../src/formats/write/writeGmt.js';
import { writeXlsx } from '../../../src/formats/write/writeXlsx.js';

const csvOf = (...cells) => text(writeDelimited(tableOf(['x'], [cells]), ',')).then((all) => all.slice(2, -1));

describe('delimited text', () => {
  test('has R’s words for what is no number', async () => {
    expect(await csvOf(null, NaN, Infinity, -Infinity, true, false, '', -1.5e-300)).toBe(
      'NA,NA,Inf,-Inf,TRUE,FALSE,,-1.5e-300',
    );
  });

  test.each(['\t', ','])('with %j gives csv-parse every number and every text back', async (delimiter) => {
    const letters = fc.constantFrom(...'a é"\t,;\r\n\'#\\𝛼');
    const row = fc.tuple(fc.string({ unit: letters }), fc.double({ noNaN: true, noDefaultInfinity: true }));
    await fc.assert(
      fc.asyncProperty(fc.array(row), async (rows) => {
        const [, ...read] = parse(await text(writeDelimited(tableOf(['a', 'b'], rows), delimiter)), { delimiter });
        expect(read.map(([name, number]) => [name, Number(number)])).toEqual(
          rows.map(([name, number]) => [name, number + 0]),
        );
      }),
      { seed: 1 },
    );
  });
});

describe('text that a spreadsheet would run', () => {
  // The openings that OWASP lists under "CSV injection", also behind what a spreadsheet skips.
  const FORMULAS = [
    '=SUM(A1)',
    '+A1',
    '-2+3',
    '@SUM(A1)',
    "-cmd|'/c calc'!A0",
    '-(A1)',
    ' =1',
    '\t=1',
    '\r=1',
    '"=1"',
    '=',
  ];

  test.each(FORMULAS)('%j gets an apostrophe in every text format, as a heading too', async (formula) => {
    const delimited = await text(writeDelimited(tableOf([formula], [[formula]]), ','));
    expect(parse(delimited)).toEqual([[`'${formula}`], [`'${formula}`]]);
    const safe = `'${formula.replace(/[\t\r]/, ' ')}`;
    expect(await text(writeGmt([{ name: formula, description: formula, genes: [formula] }]))).toBe(
      `${safe}\t${safe}\t${safe}\n`,
    );
    const rows = [{ label: formula, symbol: formula, values: [-1] }];
    expect(await text(writeGct({ columns: [formula], rowCount: 1, rows }))).toBe(
      `#1.2\n1\t1\nName\tDescription\t${safe}\n${safe}\t${safe}\t-1\n`,
    );
  });

  test.each(['-3', '+1.5', '-.5e-7', '-', '+', '-/-', '+/-', 'HLA-A', 'a=b'])('%j stays as it is', async (harmless) => {
    expect(await csvOf(harmless)).toBe(harmless);
  });
});

test('a GMT has each gene once, and no empty set', async () => {
  const sets = [
    { name: 'two\nlines', description: null, genes: ['A', 'B', 'A'] },
    { name: 'empty', description: 'none', genes: [] },
  ];
  expect(await text(writeGmt(sets))).toBe('two lines\tna\tA\tB\n');
});

test.each([
  [2 ** 20, 1, '1,048,576 rows of 1 column'],
  [1, 2 ** 14 + 1, '1 row of 16,385 columns'],
])('a table of %i × %i is refused as xlsx before its first byte', async (rowCount, width, size) => {
  const table = { columns: Array(width).fill('x'), rowCount, rows: [] };
  await expect(writeXlsx([{ name: 'wide', table }]).next()).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining(`"wide" has ${size}`),
  });
});

describe.each([
  ['TSV', (table) => writeDelimited(table, '\t')],
  ['xlsx', (table) => writeXlsx([{ name: 'sheet', table }])],
])('%s', (_, write) => {
  const ROW_COUNT = 1_000_000;
  function longTable(failAt = Infinity) {
    const state = { read: 0, closed: false };
    function* rows() {
      try {
        while (++state.read < ROW_COUNT) {
          if (state.read === failAt) throw new Error('The store failed');
          yield [Math.sin(state.read), Math.cos(state.read)];
        }
      } finally {
        state.closed = true;
      }
    }
    return { state, pieces: write({ columns: ['a', 'b'], rowCount: ROW_COUNT, rows: rows() }) };
  }

  test('reads rows only as its bytes are taken, and lets go of them when its reader does', async () => {
    const { state, pieces } = longTable();
    while (state.read === 0) await pieces.next();
    // Without back-pressure, each turn of the event loop would read hundreds of rows.
    for (let turn = 0; turn < 2000; turn++) await setImmediate();
    expect(state.read).toBeLessThan(50_000);
    await pieces.return();
    while (!state.closed) await setImmediate();
    expect(state.read).toBeLessThan(50_000);
  });

  test('fails with its rows, and gives the event loop turns meanwhile', async () => {
    const { state, pieces } = longTable(10_000);
    const seen = new Set();
    const watching = (async () => {
      while (!state.closed) seen.add(await setImmediate(state.read));
    })();
    await expect(buffer(pieces)).rejects.toThrow('The store failed');
    await watching;
    expect(seen.size).toBeGreaterThan(4);
  });
});
