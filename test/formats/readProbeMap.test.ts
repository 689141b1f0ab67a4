import { readProbeMap } from '../../src/formats/readProbeMap.js';
import { fileOf, refusal, tabbed } from './files.js';

async function read(content, options = {}) {
  const { column, identifiers } = await readProbeMap(fileOf(content), options);
  return [column, Object.fromEntries(identifiers)];
}

test('gathers the distinct genes of each probe', async () => {
  const rows = [
    ['p1', '780 /// 5982'],
    ['p2', '7'],
    ['p2', '8.0'],
    ['p2', '7'],
    ['p3', 'NA'],
    ['p4', '---'],
    ['p5', ''],
  ];
  expect(await read(tabbed(['probe', 'entrez'], ...rows))).toEqual([
    'entrez',
    { p1: ['780', '5982'], p2: ['7', '8'], p3: [], p4: [], p5: [] },
  ]);
});

test.each([
  ['ID,Gene Symbol,ensembl,ENTREZ_GENE_ID\np1,DDR1,ENSG01,780\n', 'ENTREZ_GENE_ID', '780'],
  ['ID,Gene Symbol,ensembl_gene_id\np1,DDR1,ENSG01\n', 'ensembl_gene_id', 'ENSG01'],
  ['ID\tgenbank\tSYMBOL\np1\tU48705\tARG5,6\n', 'SYMBOL', 'ARG5,6'],
  ['#ID = the probe\nID\tsymbol\tGENE\np1\tDDR1\t780\n', 'GENE', '780'],
  ['spot,orf\np1,YAL001C\n', 'orf', 'YAL001C'],
  ['"","PROBEID","ENTREZID"\n"1","p1","780"\n', 'ENTREZID', '780'],
  ['entrez,symbol,probe\n780,DDR1,p1\n', 'entrez', '780'],
  ['p1\t780\n', 'column2', '780'],
])('chooses the column of %j', async (content, column, gene) => {
  expect(await read(content)).toEqual([column, { p1: [gene] }]);
});

test('takes the column asked for', async () => {
  expect(await read('probe,entrez,Symbol\np1,780,DDR1\n', { column: 'symbol' })).toEqual(['Symbol', { p1: ['DDR1'] }]);
});

test.each([
  [
    'probe,a,b\np1,x,y\n',
    {},
    'No column is named for Entrez, Ensembl or symbol. Choose the genes\' column from "a", "b".',
  ],
  ['probe,a,b\np1,x,y\n', { column: 'c' }, 'There is no column "c". Choose one of "a", "b".'],
  ['probe,entrez\np1,NA\n', {}, 'No probe has a gene in the column "entrez".'],
  ['probe\tentrez\np1\t5,982\n', {}, 'line 2, column 2: "5,982" could be one gene number or several.'],
  ['probe\np1\n', {}, 'The table has only one column.'],
])('refuses %j', async (content, options, message) => {
  expect((await refusal(read(content, options))).message).toContain(message);
});

describe("GEO's platform", () => {
  const soft = (...lines) =>
    ['^Annotation', '!Annotation_date = Aug 09 2016', '#ID = ID', '!platform_table_begin', ...lines, ''].join('\r\n');
  const genesOf = async (text) => [...(await readProbeMap(fileOf(text))).identifiers.values()];

  test('gives Entrez numbers from an annotation file', async () => {
    const text = soft(
      'ID\tGene symbol\tGene ID',
      '1_at\tDDR1///MIR4640\t780///100616237',
      '2_at\t\t',
      '!platform_table_end',
    );
    expect(await genesOf(text)).toEqual([['780', '100616237'], []]);
  });

  test("gives them from Affymetrix's assignments", async () => {
    const cell = 'NM_1 // A // a gene // 1p36 // 79501 /// ENST1 // A // a gene // 1p36 // 79501';
    const text = soft('ID\tgene_assignment', `7896740\t${cell}`, '7896741\t---', '!platform_table_end');
    expect(await genesOf(text)).toEqual([['79501'], []]);
  });

  test('is refused without its closing line', async () => {
    expect((await refusal(genesOf(soft('ID\tGene ID', '1_at\t780')))).message).toContain('cut short');
  });
});

test('passes over an empty Entrez column', async () => {
  expect((await readProbeMap(fileOf('probe,entrez,symbol\np1,,TP53\np2,---,MYC\n'))).column).toBe('symbol');
});
