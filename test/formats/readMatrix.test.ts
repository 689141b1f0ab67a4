import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readMatrix } from '../../src/formats/readMatrix.js';
import { fileOf, readWhole, refusal } from './files.js';

const read = (content, options) => readWhole(fileOf(content), options);
const CLEAN = 'gene\ta\tb\ng1\t1.5\t-2\ng2\t30\t0.25\n';
const spelt = (separator) => CLEAN.replaceAll('\t', separator);
const quoted = (text) => text.replace(/[^\t\n]+/g, '"$&"');

test.each([
  ['tabs', CLEAN],
  ['commas', spelt(',')],
  ['commas and padding', spelt(' , ')],
  ['semicolons', spelt(';')],
  ['runs of spaces', spelt('   ').replace(/^g/gm, '  g')],
  ['semicolons and decimal commas', spelt(';').replaceAll('.', ',')],
  ['spaces and decimal commas', spelt(' ').replaceAll('.', ',')],
  ['quoted decimal commas', quoted(CLEAN).replaceAll('.', ',').replaceAll('\t', ',')],
  ['quotes', quoted(CLEAN)],
  ['CRLF and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['gzip', gzipSync(CLEAN)],
  ['no last line end', CLEAN.trimEnd()],
  ['blank rows', CLEAN.replaceAll('\n', '\n\n\t\t\n')],
  ['a row without label or values', CLEAN.replace('g1', '\t-\t-\ng1')],
  ['comments', `# made by a, b, c\n${CLEAN}# end\n`],
  ['a title', `My study\n\n${CLEAN}`],
  ['padded titles', `My study,,\nExported:,2024,\n,,\n${spelt(',')}`],
  ['a title with commas', `Liver, kidney, heart\n${spelt(',')}`],
  ['a title above spaces', `Data of the first study\n${spelt(' ')}`],
  ["Excel's sep line", `sep=;\n${spelt(';')}`],
  ['group names above the header', `\tcontrol\ttreated\n${CLEAN}`],
  ['a header behind #', `#${CLEAN}`],
  ['a line break in a heading', CLEAN.replace('gene', '"gene\nname"')],
  ['trailing separators', CLEAN.replaceAll('\n', '\t\n')],
  ['trailing separators in the rows only', CLEAN.replace(/(\d)\n/g, '$1\t\n')],
  ['a trailing separator in the header only', CLEAN.replace('\n', '\t\n')],
  ["R's short header", CLEAN.slice(5)],
  ["R's short header below a title", `My study\n${CLEAN.slice(5)}`],
  ["R's write.table", '"a" "b"\n"g1" 1.5 -2\n"g2" 30 0.25\n'],
  ['an empty corner', CLEAN.slice(4)],
  ["R's row numbers", '"","gene","a","b"\n"1","g1",1.5,-2\n"2","g2",30,0.25\n'],
  ["R's row numbers after subsetting", '"symbol" "a" "b"\n"7" "g1" 1.5 -2\n"3" "g2" 30 0.25\n'],
  ["pandas' index", ',what,a,b\n0,g1,1.5,-2\n1,g2,30,0.25\n'],
  ['labels last', 'a,b,gene\n1.5,-2,g1\n30,0.25,g2\n'],
  ['positions before the labels', 'chr,start,gene,a,b\n1,100,g1,1.5,-2\n2,200,g2,30,0.25\n'],
  ['other spellings of numbers', 'gene,a,b\ng1,15E-1,−2\ng2,+30.,.25\n'],
  ['a row of totals', `${CLEAN}Total\t31.5\t-1.75\n`],
])('reads %s as the clean file', async (_, content) => {
  expect(await read(content)).toMatchObject({
    sampleNames: ['a', 'b'],
    rows: [
      ['g1', 1.5, -2],
      ['g2', 30, 0.25],
    ],
  });
});

test('sets annotation columns aside and says which', async () => {
  const text =
    'Geneid,Start,End,Strand,Length,entrez,remark,a\ng1,1;9,5;20,+,16,780,"big, red",3\ng2,30,40,-,11,NA,small,4\n';
  expect(await read(text)).toEqual({
    sampleNames: ['a'],
    rows: [
      ['g1', 3],
      ['g2', 4],
    ],
    notes: ['Set aside as annotation, not values: columns "Start", "End", "Strand", "Length", "entrez", "remark".'],
  });
});

test('keeps samples named Start and End', async () => {
  expect((await read('gene,Start,End\ng1,1.5,2.5\n')).sampleNames).toEqual(['Start', 'End']);
});

test('reads the spellings of a missing value, and a code for it', async () => {
  const { rows } = await read('gene,a,b,c,d\ng1,NA,NaN,null,\ng2,999,999.0,#N/A,9990\n', { missing: '999' });
  expect(rows).toEqual([
    ['g1', NaN, NaN, NaN, NaN],
    ['g2', NaN, NaN, NaN, 9990],
  ]);
  expect((await read('gene,a\ng1,n.d.\ng2,n.d.\ng3,1\n', { missing: 'n.d.' })).rows[1]).toEqual(['g2', NaN]);
});

test('keeps labels as they are', async () => {
  const labels = [
    'Aldoa',
    'Aldoa',
    'IGHV3-43D;IGHV3-9',
    'TP53|7157',
    '#N/A',
    '=SUM(A1)',
    '<img src=x>',
    '5" end',
    '007',
  ];
  const { rows } = await read(`gene,a\n${labels.map((label) => `${label},1\n`).join('')}`);
  expect(rows.map(([label]) => label)).toEqual(labels);
});

test.each([
  ['probe\t01005\t10\n', ['01005', '10']],
  ['whatever\t01005\t01010\n', ['01005', '01010']],
  ['\t0\t0.50\n', ['0', '0.50']],
  ['1\t2\n', ['1', '2']],
])('keeps the numeric sample names of %j as text', async (header, sampleNames) => {
  expect(await read(`${header}g1\t1\t2\ng2\t3\t4\n`)).toMatchObject({
    sampleNames,
    rows: [
      ['g1', 1, 2],
      ['g2', 3, 4],
    ],
  });
});

test('does not take the gene IDS for a heading', async () => {
  expect((await read('a\tb\nIDS\t1\t2\nACTB\t3\t4\n')).rows[0]).toEqual(['IDS', 1, 2]);
  expect((await read('IDS\t1\t2\nACTB\t3\t4\n')).rows[0]).toEqual(['IDS', 1, 2]);
});

test('reads Entrez numbers as labels', async () => {
  expect((await read(',a,b\n780,1,2\n5982,3,4\n')).rows).toEqual([
    ['780', 1, 2],
    ['5982', 3, 4],
  ]);
});

test('reads HTSeq, which has no header, without its summary rows', async () => {
  expect(await read('ENSG01.1\t47\nENSG02.5\t2\n__no_feature\t90\nN_unmapped\t5\n')).toEqual({
    sampleNames: ['sample1'],
    rows: [
      ['ENSG01.1', 47],
      ['ENSG02.5', 2],
    ],
    notes: ['Skipped summary rows, which are not genes: "__no_feature", "N_unmapped".'],
  });
});

test('names the rows and columns of bare numbers', async () => {
  const { sampleNames, rows, notes } = await read('  41   3 -30\n -17 999   8\n', { missing: '999' });
  expect(sampleNames).toEqual(['sample1', 'sample2', 'sample3']);
  expect(rows).toEqual([
    ['row1', 41, 3, -30],
    ['row2', -17, NaN, 8],
  ]);
  expect(notes[1]).toBe('Named 2 rows without a label by position: row1 for the first row, and so on.');
});

test('turns a table with samples in rows', async () => {
  expect(await read('sample,group,GC,GC\n01,ill,1,2\n02,well,3,4\n', { samplesInRows: true })).toEqual({
    sampleNames: ['01', '02'],
    rows: [
      ['GC', 1, 3],
      ['GC', 2, 4],
    ],
    notes: ['Set aside as annotation, not values: column "group".'],
  });
  expect((await refusal(read('sample,g\ns,1\ns,2\n', { samplesInRows: true }))).message).toContain(
    'line 3: The sample name "s" is also in line 2.',
  );
});

test.each([
  ['1,234\t0,5', [1.234, 0.5]],
  ['1,234\t1,234,567', [1234, 1234567]],
  ['1.234\t1.234,5', [1234, 1234.5]],
  ['1\u00a0234\t0,5', [1234, 0.5]],
  ['1.234\t5', [1.234, 5]],
  ['1,520\t87', [1520, 87]],
])('tells the marks in %j from the other values', async (cells, values) => {
  expect((await read(`gene\ta\tb\ng\t${cells}\n`)).rows).toEqual([['g', ...values]]);
});

test.each([
  [
    `${CLEAN}g3\t1\thigh\n`,
    4,
    3,
    '"high" under "b" is not a number. Correct it, write NA in its place, or give it as the code for missing values.',
  ],
  ['gene,a,b\ng1,oops,1\ng2,NA,2\n', 2, 2, '"oops" under "a" is not a number.'],
  ['gene,a,b\ng1,5%,1\ng2,6%,2\n', 2, 2, '"5%" under "a" is not a number.'],
  ['gene,a,b\nclass,ill,well\ng1,1,2\ng2,1,2\n', 2, 2, '"ill" under "a" is not a number.'],
  [`${CLEAN}g3\t0x10\t1\n`, 4, 2, '"0x10" under "a" is not a number.'],
  [`${CLEAN}g3\t-Inf\t1\n`, 4, 2, '"-Inf" under "a" is infinite'],
  [`${CLEAN}g3\t1e999\t1\n`, 4, 2, '"1e999" under "a" is infinite'],
  [
    `${CLEAN}g3\t1,5\t1\n`,
    4,
    2,
    '"1,5" under "a" does not fit the other values, which were read with a decimal point.',
  ],
  ['gene\ta\tb\ng1\t12\t1,234\n', 2, 3, '"1,234" could be 1.234 or 1234, and no other value tells which.'],
  ['gene;a;b\ng1;12;1.234\n', 2, 3, '"1.234" could be 1.234 or 1234'],
  [`${CLEAN}g3\t1\ng4\t1\t2\n`, 4, 3, 'The row has 2 cells, but the table has 3 columns. Write NA for missing values'],
  ['gene\ta\tb\ng1\t1\t2\ng2\t1', 3, 3, 'The row has 2 cells, but the table has 3 columns.'],
  ['gene\ta\tb\ng1\t1\t2\ng2\t1\t2\t3\n', 3, 4, 'The row has 4 cells, but the table has 3 columns.'],
  ['gene,a,b\ng1,1\ng2,2\n', 2, 3, 'The row has 2 cells'],
  ['gene,a,a\ng1,1,2\n', 1, 3, 'The sample name "a" is also in column 2. Give each sample a name of its own.'],
  ['gene,a,,b\ng1,1,2,3\n', 1, 3, 'The column has values but no name.'],
  ['a,b,\ng1,1,2\ng2,1,2\n', 1, 3, 'The column has values but no name.'],
  ['gene,a\ng1,1,2\ng2,1,2\n', 1, null, 'The header is one cell shorter than the rows, yet starts with "gene".'],
  ['a,b\ng1,1,2,3\ng2,1,2,3\n', 1, null, 'The line has 2 cells, but the rows below have 4.'],
  ['dose,0,10,20\ng1,1,2,3\n', 1, null, 'This line could be sample names or a row of values.'],
  ['s1,s2\n10,20\n30,5\n', 1, 1, 'The first column could be gene identifiers or the values of a sample.'],
  [`${CLEAN}"g3\t1\t2\ng4\t1\t2\n`, 4, null, 'A quote (") opens a cell and is never closed.'],
  ['gene,a,b\n', 1, null, 'The table has no rows below its header.'],
  ['g1\ng2\n', 1, null, 'The table has only one column.'],
  ['gene,phase\ng1,M\ng2,S\n', null, null, 'No column holds numbers.'],
])('refuses %j', async (content, line, column, message) => {
  const error = await refusal(read(content));
  expect(error.message).toContain(message);
  expect(error).toMatchObject({ code: 'BAD_FILE', line, column });
});

test('doubts a lone point among small counts, and takes a lone comma for thousands', async () => {
  const counts = `gene\ta\n${Array.from({ length: 30 }, (_, row) => `g${row}\t${row + 1}\n`).join('')}`;
  expect((await refusal(read(`${counts}big\t1.206\n`))).message).toContain('"1.206" could be 1.206 or 1206');
  expect((await read(`${counts}big\t1,206\n`)).rows.at(-1)).toEqual(['big', 1206]);
});

test('streams past the first rows, and leaves nothing open when stopped', async () => {
  const text = `gene,a\n${Array.from({ length: 3000 }, (_, row) => `g${row},${row}\n`).join('')}bad,x\n`;
  for (const file of [fileOf(text, 1000), fileOf(gzipSync(text), 1000)]) {
    const { rows } = await readMatrix(file, {});
    expect(file.openCount).toBe(0);
    for await (const row of rows) {
      expect(row).toMatchObject({ label: 'g0', line: 2 });
      break;
    }
    expect(file.openCount).toBe(0);
    expect(await refusal(readWhole(file))).toMatchObject({ line: 3002, column: 2 });
    expect(file.openCount).toBe(0);
  }
});

test('rounds every number as Number does', async () => {
  const digits = (maxLength) =>
    fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: 1, maxLength, size: 'max' });
  const number = fc.tuple(fc.constantFrom('', '-'), digits(10), digits(24)).map(([sign, a, b]) => `${sign}${a}.${b}`);
  const cells = ['9007199254740993', `0.${'0'.repeat(22)}1`, ...fc.sample(number, { seed: 2, numRuns: 2000 })];
  const { rows } = await read(`gene,a\n${cells.map((cell) => `g,${cell}\n`).join('')}`);
  expect(rows.map(([, value]) => value)).toEqual(cells.map(Number));
});

test('reads back any matrix in any dialect', async () => {
  const name = fc.stringMatching(/^[a-zé][a-z0-9 ,;"|-]{0,6}[0-9]$/);
  const value = fc.oneof(
    fc.integer(),
    fc.double({ noDefaultInfinity: true }).map((number) => number + 0),
  );
  const matrix = fc.uniqueArray(name, { minLength: 2, maxLength: 5 }).chain((sampleNames) =>
    fc.record({
      sampleNames: fc.constant(sampleNames),
      rows: fc.array(fc.tuple(name, ...sampleNames.map(() => value)), { minLength: 1, maxLength: 6 }),
    }),
  );
  const dialect = fc.record({
    separator: fc.constantFrom('\t', ',', ';', ' '),
    mark: fc.constantFrom('.', ','),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    corner: fc.constantFrom(['gene'], [''], []),
    above: fc.constantFrom([], ['# a comment'], ['Results of the second liver study in mice', '']),
  });
  await fc.assert(
    fc.asyncProperty(matrix, dialect, async ({ sampleNames, rows }, { separator, mark, end, corner, above }) => {
      const write = (cell) => {
        if (typeof cell === 'string') return `"${cell.replaceAll('"', '""')}"`;
        const text = String(cell).replace('.', mark);
        return mark === separator ? `"${text}"` : text;
      };
      const lines = [[...corner, ...sampleNames], ...rows].map((cells) => cells.map(write).join(separator));
      expect(await read([...above, ...lines, ''].join(end))).toMatchObject({ sampleNames, rows });
    }),
    { seed: 3, numRuns: 200 },
  );
});

test.each([
  ['positions that pandas wrote', 'Geneid,Chr,Start,End,s1,s2\ng1,X,90.0,1487.0,11,16\ng2,X,1585.0,2733.0,84,12\n'],
  ['labels after the samples', 's1,s2,Chr,Geneid\n11,16,CP01.1,g1\n84,12,CP01.1,g2\n'],
])('finds the samples beside %s', async (_, text) => {
  expect(await read(text)).toMatchObject({
    sampleNames: ['s1', 's2'],
    rows: [
      ['g1', 11, 16],
      ['g2', 84, 12],
    ],
  });
});
