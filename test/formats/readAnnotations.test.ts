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
  ['gene,a\ng1,1\n', {}, 'line 1: The line is neither GAF'],
])('refuses bad annotations (%#)', async (content, options, message) => {
  expect((await refusal(read(content, options))).message).toContain(message);
});
