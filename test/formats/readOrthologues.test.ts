import fc from 'fast-check';
import { readOrthologues } from '../../src/formats/readOrthologues.js';
import { fileOf, refusal, tabbed } from './files.js';

const MOUSE = 10090;
const NCBI = ['#tax_id', 'GeneID', 'relationship', 'Other_tax_id', 'Other_GeneID'];
const namesIn = async (content) =>
  (await readOrthologues(fileOf(content), MOUSE)).pairs.map((pair) => pair.map(({ names }) => names[0]));

test('takes from NCBI’s table the pairs of one organism', async () => {
  const content = tabbed(NCBI, [9606, 7157, 'Ortholog', MOUSE, 22059], [9606, 10090, 'Ortholog', 10116, 24842]);
  expect(await namesIn(content)).toEqual([['7157', '22059']]);
});

test('takes from the Alliance’s table the pairs that are best in both directions', async () => {
  const headings = [
    'Gene1ID',
    'Gene1Symbol',
    'Gene1SpeciesTaxonID',
    'Gene2ID',
    'Gene2Symbol',
    'Gene2SpeciesTaxonID',
    'IsBestScore',
    'IsBestRevScore',
  ];
  const mouse = ['MGI:98834', 'Trp53', 'NCBITaxon:10090'];
  const rows = tabbed(
    headings,
    [...mouse, 'HGNC:11998', 'TP53', 'NCBITaxon:9606', 'Yes', 'Yes'],
    [...mouse, 'HGNC:15979', 'TP63', 'NCBITaxon:9606', 'No', 'Yes'],
  );
  expect(await namesIn(`####\n# Orthology\n####\n${rows}`)).toEqual([['MGI:98834', 'HGNC:11998']]);
});

test('pairs the genes that share a key in MGI’s table', async () => {
  const content = tabbed(
    ['DB Class Key', 'Common Organism Name', 'NCBI Taxon ID', 'Symbol', 'EntrezGene ID'],
    [1, 'mouse, laboratory', MOUSE, 'Trp53', 22059],
    [1, 'human', 9606, 'TP53', 7157],
    [2, 'mouse, laboratory', MOUSE, 'Xist', 213742],
  );
  expect(await namesIn(content)).toEqual([['7157', '22059']]);
});

test('two columns give their pairs, with any separator and without the rows that lack a partner', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), fc.option(fc.nat())), { minLength: 1 }),
      fc.constantFrom('\t', ',', ';'),
      async (numbers, separator) => {
        const pairs = numbers.map(([mouse, human]) => [`ENSMUSG${mouse}`, human === null ? '' : `ENSG${human}`]);
        const rows = [['Gene stable ID', 'Human gene stable ID'], ...pairs];
        expect(await namesIn(rows.map((cells) => `${cells.join(separator)}\r\n`).join(''))).toEqual(
          rows.filter(([, human]) => human),
        );
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test('refuses another table', async () => {
  expect((await refusal(namesIn(tabbed(['a', 'b', 'c'], ['x', 'y', 'z'])))).message).toMatch('two columns');
});
