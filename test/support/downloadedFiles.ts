// One made-up study, written as people download it. Each kind of file has the outcome that the clean files give.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Random } from '../../src/methods/Random.js';
import { denseAnnData } from '../formats/hdf5Writers.js';
import { series } from '../formats/writers.js';
import { GENES, range, tsv } from './smallWorld.js';

const random = new Random(7);
const NAMES = ['A1', 'A2', 'A3', 'B1', 'B2', 'B3'];
const LABELS = GENES.slice(0, 120);
const COUNTS = LABELS.map(() => {
  const level = Math.exp(3 + 2.2 * random.normal());
  return NAMES.map(() => Math.floor(level * Math.exp(0.3 * random.normal())));
});
const GROUPS = ['a', 'a', 'a', 'b', 'b', 'b'];
const sum = (values) => values.reduce((total, value) => total + value);
const mapped = (change) => COUNTS.map((row) => row.map((count) => change(count)));

/** The matrix with further columns, each a heading and a function of the row's counts and number. */
function table({ before = {}, after = {}, corner = ['gene'], names = NAMES, values = COUNTS, labels = LABELS } = {}) {
  const cells = (columns, row) => Object.values(columns).map((cell) => cell(COUNTS[row], row));
  return tsv([
    [...corner, ...Object.keys(before), ...names, ...Object.keys(after)],
    ...labels.map((label, row) => [label, ...cells(before, row), ...values[row], ...cells(after, row)]),
  ]);
}
const normal = (scale) => () => (scale * random.normal()).toFixed(3);
const positive = () => (random.normal() ** 2).toFixed(3);
const p = () => random.uniform().toPrecision(3);
const mean = (counts) => (sum(counts) / counts.length).toFixed(2);
const length = () => 300 + random.integer(9000);
const fpkm = Object.fromEntries(NAMES.map((name, sample) => [`${name}_fpkm`, (counts) => counts[sample] / 8]));

const CLEAN = table();
const sheet = (columns, names = NAMES) =>
  tsv([
    ['sample', ...Object.keys(columns)],
    ...names.map((name, at) => [name, ...Object.values(columns).map((all) => all[at])]),
  ]);
const SHEET = sheet({ group: GROUPS });
const GROUPED = { group: GROUPS };
const BARCODES = ['AA-0001-01A', 'AA-0001-11A', 'AB-0002-01A', 'AB-0002-11B', 'AC-0003-01A', 'AC-0004-01A'].map(
  (code) => `TCGA-${code}-11R-A00Z-07`,
);
const PATIENTS = ['p1', 'p1', 'p2', 'p2', 'p3', 'p3'];
const comments = (width) =>
  tsv(['Name', 'About', 'STRING', '1'].map((word) => [`#${word}`, ...range(width - 1).map(() => word)]));
const withValues = (values, labels = LABELS) => ({
  sampleNames: NAMES,
  rows: labels.map((label, row) => [label, ...values[row]]),
});
const geo = (...lines) => series(withValues(COUNTS), ...lines);
const standardised = COUNTS.map((row) => row.map((count) => count - sum(row) / row.length));
const perSample = (ending, lines) =>
  Object.fromEntries(
    NAMES.map((name, sample) => [name + ending, tsv(lines(LABELS.map((gene, row) => [gene, COUNTS[row][sample]])))]),
  );
const proteins = tsv([
  [
    'Protein IDs',
    'Gene names',
    'Peptides',
    'Intensity',
    ...['Intensity', 'LFQ intensity'].flatMap((measure) => NAMES.map((name) => `${measure} ${name}`)),
    'Reverse',
    'Potential contaminant',
    'id',
  ],
  ['REV__P1', '', 1, 9, ...range(12, 1), '+', '', 0],
  ['P2', 'KRT1', 1, 9, ...range(12, 1), '', '+', 1],
  ...LABELS.map((gene, row) => [
    row ? `Q${row}` : gene,
    row ? gene : '',
    2,
    9,
    ...range(6, 1),
    ...COUNTS[row],
    '',
    '',
    row + 2,
  ]),
]);
const TWO_MEASURES = table({ names: NAMES.map((name) => `${name}_count`), after: fpkm });
const UNKNOWN = table({ after: { zeta: normal(2) } });
const XENA = table({ values: mapped((count) => Math.log2(count + 1).toFixed(4)) });
const ACCENTED = sheet({ group: GROUPS.map((group) => `${group}é€`) });
const windows1252 = (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** What the clean files give. */
export const STUDY = {
  sampleNames: NAMES,
  labels: LABELS,
  values: COUNTS,
  valueKind: 'COUNTS',
  attributes: {},
  subject: null,
};

/**
 * Each has a title, its files (or the matrix alone), the options of the import, and how its outcome differs from
 * `STUDY`. `note` is a part of the report, and `refusal` one of the message that takes its place.
 */
export const DOWNLOADED_FILES = [
  ['a clean table', CLEAN],
  [
    'semicolons, decimal commas, quotes, CRLF, a mark, a title and gzip',
    gzipSync(
      `\ufeffMy study\r\n\r\n${table({ values: mapped((count) => `"${count},0"`) })
        .replaceAll('\t', ';')
        .replaceAll('\n', '\r\n')}`,
    ),
  ],
  [
    "R's short header and annotation",
    table({ corner: [], before: { Length: length, gene_name: (_, row) => `n${row}` } }),
    {},
    { setAside: ['Length', 'gene_name'] },
  ],
  [
    'samples in rows',
    tsv([['sample', ...LABELS], ...NAMES.map((name, sample) => [name, ...COUNTS.map((row) => row[sample])])]),
    { samplesInRows: true },
  ],
  [
    'samples in rows, unannounced',
    {
      m: tsv([['id', ...LABELS], ...NAMES.map((name, sample) => [name, ...COUNTS.map((row) => row[sample])])]),
      s: SHEET,
    },
    {},
    { refusal: 'add --samples-in-rows' },
  ],
  [
    'missing values',
    table({ values: COUNTS.with(0, ['NA', 'NaN', 'null', '', 999, 1]) }),
    { missing: '999' },
    { values: COUNTS.with(0, [null, null, null, null, null, 1]) },
  ],
  [
    'text among the numbers',
    table({ values: COUNTS.with(3, [1, 'high', 1, 1, 1, 1]) }),
    {},
    { refusal: 'line 5, column 3: "high"' },
  ],
  ['a web page', '<!DOCTYPE html>\n<html>\n', {}, { refusal: 'a web page' }],
  [
    'whole numbers that may be logarithms',
    table({ values: mapped((count) => 100 + (count % 400)) }),
    {},
    { refusal: 'cannot be told', isPreviewed: true },
  ],
  [
    'a sheet that spells and orders names otherwise',
    {
      m: table({ names: ['01005', 'N.1', ...NAMES.slice(2)] }),
      s: sheet({ group: ['b', 'a', 'c', 'd'] }, ['N-1', '01005', 'a3', 'Z']),
    },
    {},
    {
      sampleNames: ['01005', 'N.1', ...NAMES.slice(2)],
      attributes: { group: ['a', 'b', 'c', null, null, null] },
      note: 'The matrix lacks 1 sample of the sheet: "Z"',
    },
  ],
  ["HTSeq's files", perSample('.counts', (pairs) => [...pairs, ['__no_feature', 900]])],
  [
    "STAR's files",
    perSample('.ReadsPerGene.out.tab', (pairs) => [['N_unmapped', 9, 9, 9], ...pairs.map((pair) => [...pair, 0, 0])]),
    {},
    { setAside: ['3', '4'] },
  ],
  [
    'a series whose characteristics shift',
    geo(
      ['characteristics_ch1', 'sex: F', ...GROUPS.slice(1).map((group) => `group: ${group}`)],
      ['characteristics_ch1', 'group: a', '', '', '', '', ''],
    ),
    {},
    { attributes: { ...GROUPED, sex: ['F', null, null, null, null, null] } },
  ],
  ['a series without a table', series({ sampleNames: NAMES, rows: [] }), {}, { refusal: 'The series has no values' }],
  [
    'a series with line breaks in its fields',
    geo(
      ['description', 'x', 'see\nID_REF below', 'x', 'x', 'x', 'x'],
      ['characteristics_ch1', 'group: a', 'group:\r\na', '\ngroup: a', 'group: b\n', 'group: b', 'group: b'],
    ),
    {},
    { attributes: GROUPED },
  ],
  [
    'a series with a stray byte',
    Buffer.from(geo(['description', ...NAMES.map(() => '5 µg')]).replace('made up', 'made üp'), 'latin1'),
  ],
  ...[
    ['#1.3', '120\t6\t2\t0'],
    ['#1.2', '120\t6'],
  ].map(([version, shape]) => [
    `GTEx's GCT ${version}`,
    `${version}\n${shape}\n${table({ corner: ['id'], labels: range(120), before: { Name: (_, row) => LABELS[row], Description: (_, row) => `d${row}` } })}`,
    {},
    { setAside: ['id', 'Description'] },
  ]),
  [
    'running numbers before the genes',
    table({ corner: ['ID'], labels: range(120, 1), before: { symbol: (_, row) => LABELS[row] } }),
    {},
    { setAside: ['ID'] },
  ],
  [
    'labels that the user names',
    table({ labels: LABELS.map((gene) => `x${gene}`), after: { mine: (_, row) => LABELS[row] } }),
    { labelColumn: 'mine' },
    { setAside: ['gene'] },
  ],
  ...[undefined, 'COUNTS', 'LOG'].map((values) => [
    `Xena's logarithms, said to be ${values ?? 'nothing'}`,
    XENA,
    { values },
    { note: 'were log2(count + 1)' },
  ]),
  [
    'other logarithms, said to be counts',
    table({ values: mapped((count) => Math.log2(count / 3.3 + 1.1).toFixed(4)) }),
    { values: 'COUNTS' },
    { refusal: 'These are no counts' },
  ],
  ...Object.entries({
    limma: { logFC: normal(1), AveExpr: mean, t: normal(3), 'P.Value': p, 'adj.P.Val': p, B: normal(4) },
    edgeR: { logFC: normal(1), logCPM: mean, F: positive, LR: positive, PValue: p, FDR: p },
    DESeq2: { baseMean: mean, log2FoldChange: normal(1), lfcSE: positive, stat: normal(3), pvalue: p, padj: p },
    'a provider': {
      gene_chr: () => 1,
      gene_start: length,
      gene_length: length,
      BvsA_pvalue: p,
      A_mean: (counts) => mean(counts.slice(0, 3)),
    },
  }).map(([source, after]) => [`the columns of ${source}`, table({ after }), {}, { setAside: Object.keys(after) }]),
  [
    'samples named as statistics are',
    table({ names: [...'ABCDEF'], after: { logFC: normal(1) } }),
    {},
    { sampleNames: [...'ABCDEF'], setAside: ['logFC'] },
  ],
  [
    'an unknown statistic',
    UNKNOWN,
    {},
    { refusal: 'column 8: Not every column of numbers looks like a sample. Unlike the others, "zeta" has decimals' },
  ],
  [
    'an unknown statistic and a sheet',
    { m: UNKNOWN, s: SHEET },
    {},
    { attributes: GROUPED, setAside: ['zeta'], note: '"zeta" has decimals' },
  ],
  ['an unknown statistic that the user sets aside', UNKNOWN, { setAside: ['zeta'] }, { setAside: ['zeta'] }],
  ['samples that the user names', UNKNOWN, { sampleColumns: ['A*', 'B1', '6', 'B3'] }, { setAside: ['zeta'] }],
  [
    'a column that is not there',
    CLEAN,
    { sampleColumns: ['C1'] },
    { refusal: 'There is no column "C1". The columns are "gene", "A1"' },
  ],
  ['two measures', TWO_MEASURES, {}, { refusal: 'Choose one of "count", "fpkm" with --table' }],
  [
    'two measures, of which one is chosen',
    { m: TWO_MEASURES, s: SHEET },
    { table: 'count' },
    { attributes: GROUPED, setAside: Object.keys(fpkm) },
  ],
  [
    'results without samples',
    tsv([
      ['gene', 'logFC', 't', 'P.Value'],
      ['g', 1, 2, 0.5],
    ]),
    {},
    { refusal: 'the results of a test' },
  ],
  [
    'a line for each gene and sample',
    tsv([
      ['gene', 'sample', 'count'],
      ...LABELS.flatMap((gene, row) => NAMES.map((name, sample) => [gene, name, COUNTS[row][sample]])),
    ]),
    {},
    { refusal: 'pivot_wider' },
  ],
  [
    "MaxQuant's protein groups",
    proteins,
    {},
    {
      valueKind: 'LINEAR',
      values: mapped((count) => count || null),
      setAside: expect.arrayContaining(['Intensity A1', 'id']),
      note: 'Skipped 2 rows of reversed',
    },
  ],
  ...['layers/counts', 'raw/X'].map((path) => [
    `a standardised h5ad with ${path}`,
    denseAnnData(withValues(standardised), { [path]: COUNTS }),
    {},
    { note: '"X" is standardised' },
  ]),
  [
    'an h5ad compressed with lzf',
    readFileSync('test/fixtures/formats/lzf.h5ad.gz'),
    {},
    { refusal: 'compressed with lzf' },
  ],
  [
    'thousands separators',
    table({
      values: COUNTS.with(0, [1520, 1, 1, 1, 1, 1]).map((row) => row.map((count) => count.toLocaleString('en-US'))),
    }),
    {},
    { values: COUNTS.with(0, [1520, 1, 1, 1, 1, 1]) },
  ],
  ['a sample named Total', table({ names: NAMES.with(5, 'Total') }), {}, { sampleNames: NAMES.with(5, 'Total') }],
  ['a column of totals', table({ after: { Total: sum } }), {}, { setAside: ['Total'] }],
  ['Windows-1252, unannounced', { m: CLEAN, s: windows1252(ACCENTED) }, {}, { refusal: '--encoding' }],
  [
    'Windows-1252',
    { m: CLEAN, s: windows1252(ACCENTED) },
    { encoding: 'windows-1252' },
    { attributes: { group: GROUPS.map((group) => `${group}é€`) } },
  ],
  ['UTF-16, unannounced', utf16(CLEAN), {}, { refusal: '--encoding' }],
  ['UTF-16', gzipSync(utf16(CLEAN)), { encoding: 'utf-16' }],
  [
    'UTF-16 in one file',
    { m: CLEAN, s: utf16(SHEET) },
    { encoding: 'utf-16', encodedFiles: ['s'] },
    { attributes: GROUPED },
  ],
  ['an unknown encoding', CLEAN, { encoding: 'ansi' }, { refusal: 'There is no encoding "ansi"' }],
  [
    'a line for each lane',
    {
      m: CLEAN,
      s: sheet({ fastq_1: range(12).map((lane) => `l${lane}.fq`), group: [...GROUPS, ...GROUPS] }, [
        ...NAMES,
        ...NAMES,
      ]),
    },
    {},
    { attributes: GROUPED, note: 'disagree on them: "fastq_1"' },
  ],
  [
    'runs of one BioSample',
    { m: CLEAN, s: sheet({ BioSample: PATIENTS }).replace('sample', 'Run') },
    {},
    { attributes: { BioSample: PATIENTS }, subject: 'BioSample' },
  ],
  [
    "Expression Atlas's design",
    {
      m: CLEAN,
      s: sheet({
        'Sample Characteristic[individual]': PATIENTS,
        'Sample Characteristic Ontology Term[individual]': GROUPS,
        'Sample Characteristic[dose]': GROUPS,
        'Factor Value[dose]': GROUPS,
      }),
    },
    {},
    { attributes: { individual: PATIENTS, dose: GROUPS }, subject: 'individual' },
  ],
  [
    'an SDRF',
    {
      m: CLEAN,
      s: tsv([
        ['Source Name', 'Protocol REF', 'Protocol REF', 'Comment[ENA_RUN]', 'Comment[FASTQ_URI]'],
        ...NAMES.flatMap((name, at) => [1, 2].map((mate) => [PATIENTS[at], 'P-1', 'P-2', name, `${name}_${mate}`])),
      ]),
    },
    {},
    { attributes: { 'Source Name': PATIENTS }, subject: 'Source Name' },
  ],
  [
    'gaps among numbers',
    { m: CLEAN, s: sheet({ age: [41, '[Not Available]', '[Unknown]', '#DIV/0!', '--', 7.5] }) },
    {},
    { attributes: { age: ['41', null, null, null, null, '7.5'] }, numeric: ['age'] },
  ],
  [
    "cBioPortal's sheets",
    {
      m: CLEAN,
      patients:
        comments(2) +
        tsv([
          ['PATIENT_ID', 'SEX'],
          ['p3', 'F'],
          ['p2', 'M'],
          ['p1', 'F'],
        ]),
      samples:
        comments(3) +
        tsv([['ONCOTREE', 'PATIENT_ID', 'SAMPLE_ID'], ...NAMES.map((name, at) => [GROUPS[at], PATIENTS[at], name])]),
    },
    {},
    { attributes: { SEX: [...'FFMMFF'], ONCOTREE: GROUPS, PATIENT_ID: PATIENTS }, subject: 'PATIENT_ID' },
  ],
  [
    'a sheet of TCGA patients',
    {
      m: table({ names: BARCODES }),
      s: tsv([
        ['submitter_id', 'sex'],
        ['TCGA-AB-0002', 'M'],
        ['TCGA-AA-0001', 'F'],
        ['TCGA-AC-0003', 'M'],
      ]),
    },
    {},
    {
      sampleNames: BARCODES,
      subject: 'submitter_id',
      attributes: { submitter_id: BARCODES.map((code) => code.slice(0, 12)).with(5, null), sex: [...'FFMMM', null] },
    },
  ],
  [
    'a sheet of some TCGA samples',
    {
      m: table({ names: BARCODES }),
      s: tsv([
        ['sample', '_PATIENT', 'type'],
        ['TCGA-AA-0001-01', 'TCGA-AA-0001', 'tumour'],
      ]),
    },
    {},
    {
      sampleNames: BARCODES,
      attributes: Object.fromEntries(
        Object.entries({ sample: 'TCGA-AA-0001-01', _PATIENT: 'TCGA-AA-0001', type: 'tumour' }).map(([name, value]) => [
          name,
          [value, null, null, null, null, null],
        ]),
      ),
    },
  ],
  [
    'attributes in rows',
    {
      m: CLEAN,
      s: tsv([
        ['Study_design', ...NAMES],
        ['group', ...GROUPS],
      ]),
    },
    {},
    { attributes: GROUPED },
  ],
  [
    'attributes named sample and __proto__',
    { m: CLEAN, s: tsv([['id', 'sample', '__proto__'], ...NAMES.map((name, at) => [name, GROUPS[at], GROUPS[at]])]) },
    {},
    { attributes: { sample: GROUPS, ['__proto__']: GROUPS } },
  ],
].map(([title, files, options = {}, outcome = {}]) => ({
  title,
  files: typeof files === 'string' || files instanceof Uint8Array ? { m: files } : files,
  options,
  expected: { ...STUDY, setAside: [], numeric: [], ...outcome },
}));
