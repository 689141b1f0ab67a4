import { readFileSync } from 'node:fs';
import { readAnnotations } from '../../src/formats/readAnnotations.js';
import { fileOf, refusal, tabbed } from './files.js';

const read = (content, options = {}) => readAnnotations(fileOf(content), options);
const gaf = ({ id = 'P1', qualifier = '', term = 'GO:0000001', taxon = 'taxon:9606', synonyms = '' }) =>
  tabbed(['DB', id, 'SYM', qualifier, term, 'PMID:1', 'IDA', '', 'P', '', synonyms, 'gene', taxon, '20240101', 'DB']);
const gene2go = (taxon, gene, qualifier = '-') =>
  tabbed([taxon, gene, 'GO:0000001', 'IEA', qualifier, 'name', '-', 'Process']);

test('reads a published GAF 2.1', async () => {
  const { format, taxon, genes, annotations } = await read(readFileSync('test/fixtures/formats/yeast.gaf'));
  expect([format, taxon]).toEqual(['GAF', 559292]);
  expect(genes[0]).toEqual({
    namespace: 'UniProtKB',
    accession: 'A0A023PXA5',
    symbol: 'YAL019W-A',
    name: 'Putative uncharacterized protein YAL019W-A',
    synonyms: ['YA19A_YEAST', 'YAL019W-A'],
  });
  expect(annotations[1]).toEqual({ gene: 0, term: 'GO:0005575', evidence: 'ND', qualifier: '', negated: false });
});

test.each([
  [gaf({ qualifier: 'NOT' }), '', true],
  [gaf({ qualifier: 'NOT|enables' }), 'enables', true],
  [gaf({ qualifier: 'colocalizes_with|NOT' }), 'colocalizes_with', true],
  [gaf({ qualifier: 'involved_in' }), 'involved_in', false],
  [gene2go(9606, 1, 'NOT located_in'), 'located_in', true],
  [gene2go(9606, 1, 'NOT_contributes_to'), 'contributes_to', true],
  [gene2go(9606, 1), '', false],
])('reads the qualifier of %j', async (line, qualifier, negated) => {
  expect((await read(line)).annotations).toMatchObject([{ qualifier, negated }]);
});

test("merges repeated lines and a gene's synonyms", async () => {
  expect(await read(gaf({ synonyms: 'a|b' }) + gaf({ synonyms: 'b|c' }) + gaf({ qualifier: 'NOT' }))).toMatchObject({
    genes: [{ name: null, synonyms: ['a', 'b', 'c'] }],
    annotations: [{ negated: false }, { negated: true }],
    notes: ['Merged 1 line with the gene, term, evidence and qualifier of an earlier one.'],
  });
});

test('keeps only the chosen taxon', async () => {
  const text = `#tax_id\tGeneID\tGO_ID\n${gene2go(96060, 5)}${gene2go(9606, 1)}${gene2go(10090, 2)}`;
  expect(await read(text, { taxon: 9606 })).toEqual({
    format: 'GENE2GO',
    taxon: 9606,
    genes: [{ namespace: 'NCBIGene', accession: '1', symbol: null, name: null, synonyms: [] }],
    annotations: [{ gene: 0, term: 'GO:0000001', evidence: 'IEA', qualifier: '', negated: false }],
    notes: ['Skipped 2 other taxa: 10090 (mouse, 1 line), 96060 (1 line).'],
  });
});

test('does not take an interacting taxon or a reference strain for another organism', async () => {
  const text = gaf({ taxon: 'taxon:559292|taxon:562' }) + gaf({ id: 'P2', taxon: 'taxon:4932' });
  expect(await read(text)).toMatchObject({ taxon: 559292, genes: [{ accession: 'P1' }, { accession: 'P2' }] });
  expect(await read(text, { taxon: 4932 })).toMatchObject({ taxon: 4932, annotations: [{ gene: 0 }, { gene: 1 }] });
});

test.each([
  [
    gene2go(9606, 1) + gene2go(10090, 2),
    {},
    'The file covers several organisms. Choose a taxon: 9606 (human, 1 line), 10090 (mouse, 1 line).',
  ],
  [
    gaf({}),
    { taxon: 10090 },
    "nothing for taxon 10090. Give that organism's file, or choose a taxon that is present: 9606 (human, 1 line).",
  ],
  [gaf({}) + gaf({}).slice(0, 25), {}, 'line 2: The line has 6 tab-separated columns, but GAF has at least 15.'],
  [`${gene2go(9606, 1)}10090\t2\tGO:0`, { taxon: 9606 }, 'line 2: The line has 3 tab-separated columns'],
  [gaf({}) + gaf({ term: 'GO:12' }), {}, 'line 2, column 5: "GO:12" is not a GO identifier, which GAF has here.'],
  [gaf({ taxon: 'human' }), {}, 'line 1, column 13: "human" is not a taxon such as taxon:9606'],
  ['!gaf-version: 2.2\n', {}, 'The file has only comments or a header.'],
  ['!gpa-version: 1.1\n', {}, 'The file is a GPAD or GPI file'],
  ['format-version: 1.2\n', {}, 'The file is an OBO ontology, not a GAF or gene2go file.'],
  ['gene,a\ng1,1\n', {}, 'line 1: The file has no GO identifiers'],
])('refuses bad annotations (%#)', async (content, options, message) => {
  expect((await refusal(read(content, options))).message).toContain(message);
});

test('skips the complexes of a GAF', async () => {
  const line = (id, type) => `DB\t${id}\tS\t\tGO:0000001\tP:1\tIDA\t\tP\t\t\t${type}\ttaxon:7\t1\tDB\n`;
  const { genes, notes } = await readAnnotations(fileOf(line('P1', 'protein') + line('C1', 'protein_complex')));
  expect(genes.map(({ accession }) => accession)).toEqual(['P1']);
  expect(notes).toEqual(['Skipped 1 line about complexes, which are not genes.']);
});

describe('a table of genes and terms', () => {
  const pairsOf = async (text) => {
    const { genes, annotations } = await readAnnotations(fileOf(text));
    return annotations.filter(({ negated }) => !negated).map(({ gene, term }) => `${genes[gene].accession} ${term}`);
  };

  test.each([
    ['two columns', 'g1\tGO:0000001\ng1\tGO:0000002\ng2\tGO:0000001\n'],
    [
      'a title, a header and commas',
      'My moss\n\nterm,gene\r\ngo:0000001,g1\r\nGO:0000002,g1\r\n,\r\nGO:0000001,g2\r\n',
    ],
    ["topGO's lists", 'g0\t\ng1\tGO:0000001, GO:0000002\ng2\tGO:0000001\n'],
    ['a cell for each term', 'g1,GO:0000001,GO:0000002\ng2,GO:0000001\n'],
    ["R's row numbers", '"V1" "V2"\n"1" "g1" "GO:0000001"\n"2" "g1" "GO:0000002"\n"3" "g2" "GO:0000001"\n'],
    [
      'eggNOG-mapper',
      '## emapper\n#query\tevalue\tGOs\ng1\t1e-9\tGO:0000001,GO:0000002\ng3\t1e-5\t-\ng2\t0.1\tGO:0000001\n',
    ],
    [
      'BioMart, with a qualifier',
      'GO term name,Gene stable ID,GO term accession,qualifier\na,g1,GO:0000001,\nb,g1,GO:0000002,\na,g2,GO:0000001,\nb,g2,GO:0000002,NOT\n',
    ],
  ])('is read from %s', async (_, text) => {
    expect(await pairsOf(text)).toEqual(['g1 GO:0000001', 'g1 GO:0000002', 'g2 GO:0000001']);
  });

  test.each([
    ['g1\tGO:0000001\ng2\tGO:00000', 'line 2, column 2: "GO:00000" is not a GO identifier'],
    ['9606,7157,GO:0000001,IEA\n9606,7158,GO:0000001,IEA\n', 'unclear which column holds the genes'],
    ['#tax_id,GeneID,GO_ID\n9606,7157,GO:0000001\n', /gene2go whose columns or tabs were changed|unclear which column/],
  ])('is refused as %j', async (text, message) => {
    expect((await refusal(pairsOf(text))).message).toMatch(message);
  });
});
