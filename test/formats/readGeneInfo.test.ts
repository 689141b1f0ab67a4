import { readGeneInfo } from '../../src/formats/readGeneInfo.js';
import { fileOf, refusal, tabbed } from './files.js';

const HEADER = '#tax_id GeneID Symbol LocusTag Synonyms dbXrefs chromosome map_location description type_of_gene'.split(
  ' ',
);
const A1BG = [
  9606,
  1,
  'A1BG',
  '-',
  'A1B|ABG',
  'HGNC:HGNC:5|Ensembl:ENSG00000121410',
  19,
  '-',
  'alpha-1-B',
  'protein-coding',
];
const TFC3 = [559292, 851262, 'TFC3', 'YAL001C', '-', '-', 'I', '-', '-', 'protein-coding'];
const read = (taxon, ...rows) => readGeneInfo(fileOf(tabbed(...rows)), { taxon });

test("reads one taxon's genes, without NCBI's placeholder", async () => {
  expect(await read(9606, HEADER, A1BG, TFC3, A1BG.with(1, 2).with(2, 'NEWENTRY'))).toEqual([
    {
      accession: '1',
      symbol: 'A1BG',
      officialSymbol: null,
      isProteinCoding: true,
      name: 'alpha-1-B',
      locusTag: null,
      synonyms: ['A1B', 'ABG'],
      crossReferences: [
        { database: 'HGNC', accession: 'HGNC:5' },
        { database: 'Ensembl', accession: 'ENSG00000121410' },
      ],
    },
  ]);
});

test("finds a species' genes under its reference strain", async () => {
  expect(await read(4932, A1BG, TFC3)).toEqual([
    {
      accession: '851262',
      symbol: 'TFC3',
      officialSymbol: null,
      isProteinCoding: true,
      name: null,
      locusTag: 'YAL001C',
      synonyms: [],
      crossReferences: [],
    },
  ]);
});

test.each([
  [[HEADER, TFC3], 'choose a taxon that is present: 559292 (S. cerevisiae, 1 line).'],
  [[A1BG, A1BG], 'line 2, column 2: Gene 1 is also in line 1.'],
  [[A1BG.slice(0, 4)], 'line 1: The line has 4 tab-separated columns, but gene_info has at least 10.'],
  [[HEADER.with(8, 'other'), A1BG], 'line 1, column 9: "other" is not the heading description'],
  [[[9606, 1, 'GO:0000001', 'IEA', '-']], 'The file is a gene2go file, not a gene_info file.'],
])('refuses a bad file (%#)', async (rows, message) => {
  expect((await refusal(read(9606, ...rows))).message).toContain(message);
});
