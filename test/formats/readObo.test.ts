import fc from 'fast-check';
import { readObo } from '../../src/formats/readObo.js';
import { fileOf, refusal } from './files.js';

const HEADER = 'format-version: 1.2\ndata-version: releases/2024-01-01\ndefault-namespace: biological_process\n';
const term = (id, ...lines) => ['', '[Term]', `id: GO:${id}`, `name: term ${id}`, ...lines, ''].join('\n');
const read = (...stanzas) => readObo(fileOf(HEADER + stanzas.join('')));

test('reads every field, without comments and modifiers', async () => {
  const { version, terms, notes } = await read(
    term(1),
    String.raw`
[Term] ! a comment
id: GO:2 ! two
name: N-{2-amino}ethyl\, or\! not {source="x"} ! comment
namespace: molecular_function
def: "Says \"hi\" ! {a=b}" [GOC:a] {comment="x"}
synonym: "first" EXACT []
exact_synonym: "second" []
alt_id: GO:20
is_a: GO:1 {is_inferred="true"} ! one
is_a: GO:1
relationship: part_of GO:1 ! one
relationship: RO:0002212 GO:1
intersection_of: part_of GO:3
`,
    term(3, 'is_obsolete: true', 'replaced_by: GO:1', 'consider: GO:2'),
    '\n[Typedef]\nid: part_of\nis_a: overlaps\n',
  );
  expect([version, notes]).toEqual(['releases/2024-01-01', []]);
  expect(terms[1]).toEqual({
    accession: 'GO:2',
    name: 'N-{2-amino}ethyl, or! not',
    aspect: 'MOLECULAR_FUNCTION',
    definition: 'Says "hi" ! {a=b}',
    synonyms: ['first', 'second'],
    alternativeIds: ['GO:20'],
    obsolete: false,
    replacedBy: [],
    consider: [],
    parents: ['IS_A', 'PART_OF', 'NEGATIVELY_REGULATES'].map((relation) => ({ accession: 'GO:1', relation })),
  });
  expect(terms[2]).toMatchObject({
    aspect: 'BIOLOGICAL_PROCESS',
    definition: null,
    obsolete: true,
    replacedBy: ['GO:1'],
    consider: ['GO:2'],
  });
});

test('loads loops through other relations, and reports what it skips', async () => {
  const { terms, notes } = await read(
    term(1, 'relationship: has_part GO:2', 'relationship: regulates GO:2'),
    term(2, 'is_a: GO:1', 'is_a: GO:3', 'is_a: GO:9'),
    term(3, 'namespace: external'),
  );
  expect(terms.map(({ parents }) => parents.map(({ accession }) => accession))).toEqual([['GO:2'], ['GO:1']]);
  expect(notes).toEqual([
    'Skipped relations that annotations do not follow: has_part (1 link).',
    'Skipped 1 term outside the three aspects of GO.',
    "Skipped links to 2 parents not among the file's GO terms: GO:3, GO:9.",
  ]);
});

test.each([
  [term(1) + term(1), 'line 9: The term "GO:1" is also defined in line 5.'],
  [
    term(1, 'is_a: GO:2') + term(2, 'is_a: GO:3') + term(3, 'relationship: part_of GO:2'),
    'line 10: These terms are their own ancestors by is_a and part_of: GO:2, GO:3, GO:2.',
  ],
  [`${term(1)}\n[Term]\nid: GO:2\n`, 'line 9: The term has no name.'],
  [term(1, 'id: GO:2'), 'line 5: The term has more than one id.'],
  [`${term(1)}def: "Cut he`, 'line 8: The text of "def" is not between two quotes.'],
  [`${term(1)}\n[Te`, 'line 9: "[Te" is neither "tag: value" nor a heading such as [Term].'],
  [
    `${term(1)}is_a: GO:00`,
    'line 8: The file stops at "GO:1" and lacks parents that it refers to (GO:00), so it was cut short.',
  ],
  [term(1, ...[2, 3, 4, 5, 6].map((id) => `is_a: GO:${id}`)), 'so it was cut short'],
  [term(1, 'namespace: anatomy'), 'The file has no term in the namespaces biological_process'],
])('refuses a bad ontology (%#)', async (stanzas, message) => {
  expect((await refusal(read(stanzas))).message).toContain(message);
});

test('refuses a GAF', async () => {
  expect((await refusal(readObo(fileOf('!gaf-version: 2.2\n')))).message).toBe(
    'data.txt: The file is a GAF annotation file, not an OBO ontology. Give an OBO ontology in its place.',
  );
});

test('reads back any escaped text', async () => {
  const text = fc.stringMatching(/^[a-z][a-zβ !{}="\\:,]{0,15}[a-z\\]$/);
  const escape = (value) => value.replace(/[!{}"\\]/g, '\\$&');
  await fc.assert(
    fc.asyncProperty(text, text, async (name, definition) => {
      const { terms } = await read(`[Term]\nid: GO:1\nname: ${escape(name)} ! c\ndef: "${escape(definition)}" []\n`);
      expect(terms).toMatchObject([{ name, definition }]);
    }),
    { seed: 5, numRuns: 100 },
  );
});
