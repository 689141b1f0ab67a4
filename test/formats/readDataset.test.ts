import { gzipSync } from 'node:zlib';
import { namedFile, readAll, refusal, tabbed } from './files.js';
import * as write from './writers.js';

const MATRIX = {
  sampleNames: ['S1', 'S2', 'S3'],
  rows: [
    ['ENSG01', 10, 0, 5],
    ['ENSG02', 35, 47, 0],
  ],
};
const PLAIN = tabbed(['gene', ...MATRIX.sampleNames], ...MATRIX.rows);
const SHEET = 'sample,group\nS3,b\nS1,a\nS2,a\n';
const GROUPS = { group: ['a', 'a', 'b'] };
const messageOf = async (files, options?) => (await refusal(readAll(files, options))).message;

describe('files that are given together', () => {
  test.each([
    ['a table', { m: PLAIN }],
    ['GCT', { m: write.gct(MATRIX) }],
    ['10x', write.tenX(MATRIX)],
    ['HTSeq files', write.htseq(MATRIX)],
    ['STAR files', write.gdcStar(MATRIX)],
    ['featureCounts', { m: write.featureCounts(MATRIX) }],
  ])('get their roles from their content: %s, a sheet and a probe map', async (_, files) => {
    expect(await readAll({ a: 'probe\tentrez\nENSG01\t7\nENSG02\t8\nX\t9\nY\t1\n', b: SHEET, ...files })).toMatchObject(
      {
        ...MATRIX,
        attributes: GROUPS,
        roles: { a: 'PROBES', b: 'SAMPLES' },
      },
    );
  });

  test('a sheet with more numbers than its matrix is still the sheet', async () => {
    const sheet = 'id,age,dose,weight,day\nS1,1,2,3,4\nS2,5,6,7,8\nS3,9,8,7,6\n';
    const read = await readAll({ a: sheet, b: PLAIN.replace('gene', 'id') });
    expect(read).toMatchObject({ ...MATRIX, attributes: { age: ['1', '5', '9'] } });
  });

  test('tables with the same rows are joined by label', async () => {
    const read = await readAll({ a: 'gene,S1,S2\ng,1,2\nh,3,4\ng,5,6\n', b: 'gene,S3,S4\nh,7,8\ng,9,10\ng,11,12\n' });
    expect(read.rows).toEqual([
      ['g', 1, 2, 9, 10],
      ['h', 3, 4, 7, 8],
      ['g', 5, 6, 11, 12],
    ]);
  });

  test('with samples in rows, the wider table is the matrix', async () => {
    const files = { a: 'sample,age\nS1,7\nS2,8\nS3,9\n', b: 'sample,ENSG01,ENSG02\nS1,10,35\nS2,0,47\nS3,5,0\n' };
    expect(await readAll(files, { samplesInRows: true })).toMatchObject({
      ...MATRIX,
      attributes: { age: ['7', '8', '9'] },
    });
  });

  test.each([
    [{ m: PLAIN, s: 'sample,age\nX,1\nY,2\n' }, "s: No column holds the names of the matrix's samples"],
    [{ m: 'sample,g,h\nS1,1,2\nS2,3,4\n', s: 'sample,age\nS1,7\nS2,8\n' }, 'add --samples-in-rows'],
    [{ m: 'id,g,h,i\nS1,1,2,3\nS2,3,4,5\n', s: 'id,sex,age,day\nS1,F,7,1\nS2,M,8,2\n' }, 'add --samples-in-rows'],
    [{ summary: 'Status\ta.bam\nAssigned\t90\n' }, 'a manifest or a summary'],
    [{ a: PLAIN, b: PLAIN }, 'b: The sample "S1" is also in a.'],
    [{ a: PLAIN, b: 'gene\tS4\tS5\nENSG01\t1\t2\n' }, 'b: It lacks the row "ENSG02" of a.'],
    [{ m: PLAIN, page: '<!DOCTYPE html>\n' }, 'page: The file is a web page'],
    [{ 'c.cls': '3 2 1\n# a b\na a b\n' }, 'Give it together with its matrix'],
  ])('are refused, and none is dropped, if they do not fit (%#)', async (files, message) => {
    expect(await messageOf(files)).toContain(message);
  });
});

describe('a file per sample', () => {
  test('of HTSeq holds counts, and is ordered by name', async () => {
    const read = await readAll({
      's10.txt': '7\t1\n12\t0\n__ambiguous\t5\n',
      's2.counts.gz': gzipSync('12\t3\n7\t2\n__ambiguous\t5\n'),
    });
    expect(read).toMatchObject({
      sampleNames: ['s2', 's10'],
      rows: [
        ['12', 3, 0],
        ['7', 2, 1],
      ],
      countsIfWhole: true,
    });
  });

  test('is named by its folder if the files share a name', async () => {
    const star = (count) => tabbed(['N_unmapped', 9, 9, 9], ['N_noFeature', 4, 8, 5], ['g', count, 0, count - 1]);
    const files = { 'a/ReadsPerGene.out.tab': star(5), 'b/ReadsPerGene.out.tab': star(7) };
    expect(await readAll(files)).toMatchObject({ sampleNames: ['a', 'b'], rows: [['g', 5, 7]], valueKind: 'COUNTS' });
    expect((await readAll(files, { table: 'stranded_second' })).rows).toEqual([['g', 4, 6]]);
  });

  test("of GDC takes its name from GDC's sheet, by which a second sheet then knows it", async () => {
    const files = write.gdcStar(MATRIX);
    const sheet = tabbed(
      ['File ID', 'File Name', 'Case ID', 'Sample ID'],
      ...Object.keys(files)
        .map((name, index) => [`id${index}`, name, `TCGA-${index}`, `TCGA-${index}-01A`])
        .reverse(),
    );
    const read = await readAll(
      {
        ...files,
        sheet,
        clinical: 'sample,stage\nTCGA-1-01A,II\n',
        manifest: 'id\tfilename\tmd5\tsize\tstate\nx\ty\tz\t1\tok\n',
      },
      { table: 'tpm_unstranded' },
    );
    expect(read).toMatchObject({
      sampleNames: ['TCGA-0-01A', 'TCGA-1-01A', 'TCGA-2-01A'],
      rows: [
        ['ENSG01', 2.5, 0, 1.25],
        ['ENSG02', 8.75, 11.75, 0],
      ],
      valueKind: 'LINEAR',
      attributes: { 'Case ID': ['TCGA-0', 'TCGA-1', 'TCGA-2'], stage: [null, 'II', null] },
      roles: { manifest: 'IGNORED' },
    });
  });

  test('is refused beside files of another measure', async () => {
    const files = { ...write.htseq(MATRIX), 'S4.FPKM.txt': 'ENSG01\t0.5\nENSG02\t1.25\n' };
    expect(await messageOf(files)).toContain('S4.FPKM.txt: It lacks the summary rows');
  });

  test.each([
    ['salmon', 'Name\tLength\tEffectiveLength\tTPM\tNumReads\nENST01\t9\t8.1\t0.5\t3\n'],
    ['kallisto', 'target_id\tlength\teff_length\test_counts\ttpm\nENST01\t9\t8.1\t3\t0.5\n'],
    ['rsem', 'transcript_id\tgene_id\tlength\teffective_length\texpected_count\tIsoPct\nt\tg\t9\t8\t3\t1\n'],
  ])('of transcripts from %s is refused with the way to genes', async (type, text) => {
    expect(await messageOf({ text })).toContain(`tximport(files, type = "${type}"`);
  });

  test("of RSEM's genes gives the expected counts", async () => {
    const text =
      'gene_id\ttranscript_id(s)\tlength\teffective_length\texpected_count\tTPM\tFPKM\ng\tt1,t2\t9\t8\t3.5\t1\t2\n';
    expect(await readAll({ 'a.genes.results': text })).toMatchObject({
      sampleNames: ['a'],
      rows: [['g', 3.5]],
      valueKind: 'COUNTS',
    });
  });
});

test("featureCounts' samples lose their paths, by which a sheet may still know them", async () => {
  const sheet = 'bam,group\nS3.sorted.bam,b\nS1.sorted.bam,a\nS2.sorted.bam,a\n';
  expect(await readAll({ m: write.featureCounts(MATRIX), sheet })).toMatchObject({
    ...MATRIX,
    attributes: GROUPS,
    valueKind: 'COUNTS',
    columnsSetAside: ['Chr', 'Start', 'End', 'Strand', 'Length'],
  });
});

describe('a GEO series', () => {
  const lines = [
    ['title', 'liver 1', 'liver 2', 'lung 1'],
    ['characteristics_ch1', 'sex: F', 'age: 51', 'Sex: M'],
    ['characteristics_ch1', 'age: 40', 'time: 12:30', ''],
  ];

  test('has its characteristics read by key, wherever they stand', async () => {
    const { attributes, study } = await readAll({ m: write.series(MATRIX, ...lines) });
    expect(study).toEqual({ accession: 'GSE1', title: 'A study, made up' });
    expect(attributes).toEqual({
      title: ['liver 1', 'liver 2', 'lung 1'],
      sex: ['F', null, 'M'],
      age: ['40', '51', null],
      time: [null, '12:30', null],
    });
  });

  test('is read without its marks', async () => {
    const m = write.series(MATRIX, ...lines).replace(/^!series_matrix.*\n/gm, '');
    expect(await readAll({ m })).toMatchObject({ ...MATRIX, attributes: { age: ['40', '51', null] } });
  });

  test('is corrected by a sheet', async () => {
    const samples = namedFile('s', 'sample,sex\nS1,f\nS2,m\nS3,m\n');
    expect((await readAll({ m: write.series(MATRIX, ...lines) }, { samples })).attributes.sex).toEqual(['f', 'm', 'm']);
  });

  const empty = write.series({ ...MATRIX, rows: [] }, ...lines);
  test('without a table is refused, and names its supplementary files', async () => {
    expect(await messageOf({ empty })).toMatch(/The series has no values.*"GSE1_counts.csv.gz"/);
  });

  test.each([['S3,S1'], ['lung.1,liver.1']])('without a table describes a table of counts headed %s', async (names) => {
    expect(await readAll({ empty, counts: `GeneID,${names}\n7,1,2\n9,3,4\n` })).toMatchObject({
      attributes: { sex: ['M', 'F'] },
      unusedEntries: ['S2'],
      study: { accession: 'GSE1' },
    });
  });
});

describe('GCT', () => {
  test('1.3 gives its column annotations as attributes', async () => {
    const text = write.gct13(MATRIX).replace('na\t0', 'na\t-666');
    expect(await readAll({ text })).toMatchObject({
      attributes: { dose: [null, '1', '2'] },
      columnsSetAside: ['rank', 'note'],
    });
  });

  test('is read as a spreadsheet saves it', async () => {
    const text = 'Table S1;;;\r\n#1.2;;;\r\n1;2;;\r\nName;Description;1;2\r\ng;na;1,5;2\r\n';
    expect(await readAll({ text })).toMatchObject({ sampleNames: ['1', '2'], rows: [['g', 1.5, 2]] });
  });

  test.each([
    ['3 2 1\n# a b\na a b\n', { class: ['a', 'a', 'b'] }],
    ['3 2 1\n#b a\na a b', { class: ['a', 'a', 'b'] }],
    ['3\t2\t1\r\n#\ta\tb\r\n0\t0\t1\r\n', { class: ['a', 'a', 'b'] }],
    ['3,2,1\n# a,b,\nx,y,x\n', { class: ['a', 'b', 'a'] }],
    ['#numeric\n#time\n0 0.5 12\n#dose\n3 2 1\n', { time: ['0', '0.5', '12'], dose: ['3', '2', '1'] }],
  ])('takes the CLS file %j', async (cls, attributes) => {
    expect((await readAll({ cls, gct: write.gct(MATRIX) })).attributes).toEqual(attributes);
  });

  test.each([
    ['3 2 1\n# a b\n1 0 0\n', 'line 2: The labels first appear as "1", "0", so programs disagree'],
    ['2 2 1\n# a b\n0 1\n', "line 3: There are 2 labels for the matrix's 3 samples"],
    ['3 2 1\n# a b\n0 1 2\n', 'Name every class'],
  ])('refuses the CLS file %j', async (cls, message) => {
    expect(await messageOf({ cls, gct: write.gct(MATRIX) })).toContain(message);
  });
});

describe('10x', () => {
  const files = write.tenX(MATRIX);

  test('leaves out antibodies, and adds up repeated entries', async () => {
    const read = await readAll({
      ...files,
      'features.tsv': 'ENSG01\tA\tGene Expression\nCD3\tCD3\tAntibody Capture\n',
      'matrix.mtx': '%%MatrixMarket matrix coordinate integer general\n2 3 3\n1 2 4\n2 1 9000\n1 2 1\n',
    });
    expect(read.rows).toEqual([['ENSG01', 0, 5, 0]]);
  });

  test('is turned if its rows are the barcodes', async () => {
    const turned = files['matrix.mtx'].replace(/^(\d+) (\d+)/gm, '$2 $1');
    expect(await readAll({ ...files, 'matrix.mtx': turned })).toMatchObject(MATRIX);
  });

  test.each([
    [{ 'barcodes.tsv': 'S1\nS2\n' }, 'barcodes.tsv of 3 lines; barcodes.tsv has 2'],
    [{ 'matrix.mtx': files['matrix.mtx'].replace('2 2 47', '3 2 47') }, 'line 7: "3 2 47" is not a row up to 2'],
    [{ 'matrix.mtx': files['matrix.mtx'].replace('general', 'symmetric') }, 'Only "matrix coordinate'],
  ])('is refused if its files do not fit (%#)', async (changes, message) => {
    expect(await messageOf({ ...files, ...changes })).toContain(message);
  });
});

describe('the limits', () => {
  const sparse = (shape) => ({
    ...write.tenX(MATRIX),
    'matrix.mtx': `%%MatrixMarket matrix coordinate integer general\n${shape} 0\n`,
  });

  test('lie above 60,660 rows × 6,344 samples', async () => {
    expect(await refusal(readAll(sparse('60660 6344')))).toMatchObject({
      code: 'BAD_FILE',
      message: expect.stringContaining('features.tsv'),
    });
  });

  test.each([
    ['a sparse file that expands', sparse('36601 737280'), '2,000,000,000 values'],
    ['a declared shape', { gct: '#1.2\n9000000\t2\nName\tDescription\ta\tb\n' }, '2,000,000 rows'],
    ['a line', { text: Buffer.alloc(17 * 2 ** 20, 'x') }, '16 MiB'],
    ['gzip that expands', { gz: Buffer.concat(Array(200).fill(gzipSync(`${' '.repeat(2 ** 20)}\n`))) }, '500 times'],
  ])('refuse %s', async (_, files, message) => {
    expect(await refusal(readAll(files))).toMatchObject({
      code: 'TOO_LARGE',
      message: expect.stringContaining(message),
    });
  });
});
