import { gzipSync } from 'node:zlib';
import { readGeneList } from '../../src/formats/readGeneList.js';
import { fileOf, refusal } from './files.js';

const read = async (content) => (await readGeneList(fileOf(content))).genes;

test.each([
  ['one a line', 'TP53\nMYC\nHLA-A\n'],
  ['Windows text', '\ufeffTP53\r\n\r\n MYC \r\nHLA-A'],
  ['old Mac text', 'TP53\rMYC\rHLA-A\r'],
  ['gzip', gzipSync('TP53\nMYC\nHLA-A\n')],
  ...[',', ', ', ';', '\t', ' '].map((mark) => [
    `one line with ${JSON.stringify(mark)}`,
    `TP53${mark}MYC${mark}HLA-A\n`,
  ]),
  ['wrapped lines', 'TP53, MYC,\nHLA-A\n'],
  ['a heading', 'Gene symbol\nTP53\nMYC\nHLA-A\n'],
  ['a title and a comment', 'Genes that rose, day 3\n# from DESeq2\n\nTP53\nMYC\nHLA-A\n'],
  ['a title above one line', 'My favourite genes\nTP53,MYC,HLA-A\n'],
  ["a spreadsheet's empty cells", 'Up in tumours;;\n;;\nSYMBOL;;\nTP53;;\nMYC;;\n;;\nHLA-A;;\n'],
  ["R's write.csv", '"","x"\n"1","TP53"\n"2","MYC"\n"3","HLA-A"\n'],
  ["R's write.table", '"x"\n"1" "TP53"\n"2" "MYC"\n"3" "HLA-A"\n'],
  ["pandas' to_csv", ',0\n0,TP53\n1,MYC\n2,HLA-A\n'],
  ['a table of results', 'Results, day 3\nrank;logFC;gene\n1;2,5;TP53\n2;-1,5;MYC\n3;NA;HLA-A\n'],
  ['a table with row names', 'baseMean\tpadj\nTP53\t10\t0.1\nMYC\t20\t0.2\nHLA-A\t5\tNA\n'],
  ['scores without a header', 'TP53\t2.5\nMYC\t-1\nHLA-A\t0\n'],
  ['decimal commas without a header', 'TP53;2,5\nMYC;-1,5\nHLA-A;0\n'],
])('reads %s', async (_, content) => {
  expect(await read(content)).toEqual(['TP53', 'MYC', 'HLA-A']);
});

test.each([
  [['ARG5,6', 'CDC28', 'DUR1,2']],
  [['TP53|7157', 'MYC|4609']],
  [['7157', '4609', '1']],
  [['2-Sep', '780 /// 5982', 'IDS']],
  [['TP53']],
])('keeps %j as they are', async (genes) => {
  expect(await read(genes.join('\n'))).toEqual(genes);
});

test.each([
  ['', 'empty'],
  ['# nothing\n', 'names no gene'],
  ['<html>\n', 'a web page'],
  ['7157\t12\n4609\t7\n672\t3\n', 'Several columns could hold gene numbers'],
  [Buffer.from('\ufeffTP53\n', 'utf16le'), 'UTF-8'],
])('refuses %j', async (content, message) => {
  expect((await refusal(read(content))).message).toContain(message);
});
