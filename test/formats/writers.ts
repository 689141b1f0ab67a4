// Writes a matrix in each format that is read, after that format's published description.
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { tabbed } from './files.js';

const cell = (value) => (Number.isNaN(value) ? '' : value);
const body = (rows, ...annotations) => rows.map(([label, ...values]) => [label, ...annotations, ...values.map(cell)]);

/** The values other than 0 as [row, sample, value], counted from 0. */
export const entriesOf = ({ rows }) =>
  rows.flatMap(([, ...values], row) => values.flatMap((value, sample) => (value === 0 ? [] : [[row, sample, value]])));

export const gct = ({ sampleNames, rows }) =>
  tabbed(['#1.2'], [rows.length, sampleNames.length], ['Name', 'Description', ...sampleNames], ...body(rows, 7));

export const gct13 = ({ sampleNames, rows }) =>
  tabbed(
    ['#1.3'],
    [rows.length, sampleNames.length, 2, 1],
    ['id', 'rank', 'note', ...sampleNames],
    ['dose', 'na', 'na', ...sampleNames.map((_, sample) => sample)],
    ...body(rows, 3, 'x'),
  );

export const pcl = ({ sampleNames, rows }) =>
  tabbed(
    ['UID', 'NAME', 'GWEIGHT', ...sampleNames],
    ['EWEIGHT', '', '', ...sampleNames.map(() => 1)],
    ...body(rows, '', 1),
  );

const quoted = (cells) => cells.map((text) => `"${text}"`);
export const series = ({ sampleNames, rows }, ...sampleLines) =>
  tabbed(
    ['!Series_title', '"A study, made up"'],
    ['!Series_geo_accession', '"GSE1"'],
    ['!Series_supplementary_file', '"ftp://example.org/GSE1_counts.csv.gz"'],
    [],
    ['!Sample_geo_accession', ...quoted(sampleNames)],
    ...sampleLines.map(([key, ...cells]) => [`!Sample_${key}`, ...quoted(cells)]),
    ['!series_matrix_table_begin'],
    quoted(['ID_REF', ...sampleNames]),
    ...body(rows).map(([label, ...values]) => [`"${label}"`, ...values]),
    ['!series_matrix_table_end'],
  );

export const featureCounts = ({ sampleNames, rows }) =>
  tabbed(
    ['# Program:featureCounts v2.0.6; Command:"featureCounts" "-a" "genes.gtf"'],
    ['Geneid', 'Chr', 'Start', 'End', 'Strand', 'Length', ...sampleNames.map((name) => `/data/${name}.sorted.bam`)],
    ...body(rows, '1;1', '5;90', '50;99', '+;+', 56),
  );

export function tenX(matrix) {
  const { sampleNames, rows } = matrix;
  const entries = entriesOf(matrix).map(([row, sample, value]) => `${row + 1} ${sample + 1} ${value}\n`);
  const shape = `${rows.length} ${sampleNames.length} ${entries.length}`;
  return {
    'matrix.mtx': `%%MatrixMarket matrix coordinate real general\n%\n${shape}\n${entries.join('')}`,
    'features.tsv': tabbed(...rows.map(([label]) => [label, `${label}-symbol`, 'Gene Expression'])),
    'barcodes.tsv': tabbed(...sampleNames.map((name) => [name])),
  };
}

const perSample = ({ sampleNames, rows }, ending, write) =>
  Object.fromEntries(
    sampleNames.map((name, sample) => [name + ending, tabbed(...write(rows.map((row) => [row[0], row[sample + 1]])))]),
  );

export const htseq = (matrix) => perSample(matrix, '.htseq.counts', (pairs) => [...pairs, ['__no_feature', 900]]);

export const gdcStar = (matrix) =>
  perSample(matrix, '.rna_seq.augmented_star_gene_counts.tsv', (pairs) => [
    ['# gene-model: GENCODE v36'],
    ['gene_id', 'gene_name', 'gene_type', 'unstranded', 'stranded_first', 'stranded_second', 'tpm_unstranded'],
    ['N_unmapped', '', '', 70, 70, 70, ''],
    ...pairs.map(([label, count]) => [label, 'NAME', 'protein_coding', count, 1, 2, count / 4]),
  ]);

export function zip(parts, options = {}) {
  const archive = new yazl.ZipFile();
  for (const [path, content] of Object.entries(parts)) archive.addBuffer(Buffer.from(content), path, options);
  archive.end();
  return buffer(archive.outputStream);
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
/** The styles that a cell `{ value, style }` can have. */
export const STYLES = { dayMonth: 1, date: 2, padded: 3, rounded: 4, monthYear: 5 };

/** The parts of a workbook. A cell is a number, a text, nothing, `{ value, style }`, or `{ xml }` for its content. */
export function workbookParts(worksheets) {
  const texts = [];
  const cellXml = (content, column, row) => {
    const reference = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (content === '' || Number.isNaN(content)) return '';
    if (typeof content === 'string') return `<c ${reference} t="s"><v>${texts.push(content) - 1}</v></c>`;
    return `<c ${reference} ${content.xml ?? `s="${content.style ?? 0}"><v>${content.value ?? content}</v>`}</c>`;
  };
  const rowXml = (cells, row) =>
    cells.length
      ? `<row r="${row + 1}">${cells.map((content, column) => cellXml(content, column, row)).join('')}</row>`
      : '';
  const sheets = Object.values(worksheets).map((rows, index) => [
    `xl/worksheets/sheet${index}.xml`,
    `<worksheet><sheetData>${rows.map(rowXml).join('')}</sheetData></worksheet>`,
  ]);
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const names = Object.keys(worksheets).map((name, index) => `<sheet name="${name}" r:id="s${index}"/>`);
  return {
    'xl/workbook.xml': `<workbook><sheets>${names.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels':
      `<Relationships>${sheets.map(([path], index) => relation(`s${index}`, 'worksheet', `/${path}`)).join('')}` +
      `${relation('t', 'sharedStrings', 'sharedStrings.xml')}${relation('f', 'styles', 'styles.xml')}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${texts.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts>' +
      `<cellXfs>${[0, 16, 14, 164, 165, 17].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheets),
  };
}

export const xlsx = (worksheets) => zip(workbookParts(worksheets));
