import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readGmt } from '../../src/formats/readGmt.js';
import { fileOf, refusal, tabbed } from './files.js';

const SETS = [
  { name: 'Repair', description: 'Cuts, then joins', genes: ['TP53', 'ARG5,6', '780'] },
  { name: 'Growth', description: null, genes: ['MYC'] },
];
const PLAIN = 'Repair\tCuts, then joins\tTP53\tARG5,6\t780\nGrowth\tna\tMYC\n';

test.each([
  ['plain text', PLAIN],
  ['gzip', gzipSync(PLAIN)],
  ['comments and empty rows', `# Release 7\n\t\t\n${PLAIN}\n`],
  ['padding and quotes', 'Repair\t"Cuts,\r\nthen joins"\t TP53 \t"ARG5,6"\t780\t\r\nGrowth\t\tMYC\tNA\t\t\r\n'],
  ['commas', 'Repair,"Cuts, then joins",TP53,"ARG5,6",780\nGrowth,,MYC,,\n'],
  ['semicolons', 'Repair;Cuts, then joins;TP53;ARG5,6;780\nGrowth;;MYC;;\n'],
])('reads %s', async (_, content) => {
  expect(await readGmt(fileOf(content))).toEqual({ sets: SETS, notes: [] });
});

test('notes weights, repeats and lines without genes', async () => {
  const content = tabbed(['A', '', 'TP53,1.0', 'MYC,-2e-3', 'TP53,0.5'], ['B', 'none yet'], ['C', '', 'A,1', 'B,2']);
  const { sets, notes } = await readGmt(fileOf(content));
  expect(sets.map(({ genes }) => genes.join(' '))).toEqual(['TP53 MYC', 'A B']);
  expect(notes).toEqual([
    'Skipped 1 line without genes: "B".',
    'Ignored the weights of 5 genes.',
    'Dropped 1 repeat of a gene within its set.',
  ]);
});

test.each([
  [`${PLAIN}\nRepair\t\tATM\n`, 'line 4: The set "Repair" is also defined in line 1.'],
  [`${PLAIN}\tna\tATM\n`, 'line 3: The set has no name.'],
  [`${PLAIN}Open\t"na\tATM\n`, 'line 3: A quote (") opens a cell'],
  ['TP53\nMYC\n', 'No line has a gene'],
  ['Repair of DNA TP53 ATM\n', 'No line has a gene'],
  ['# nothing\n', 'No line has a gene'],
  ['', 'The file is empty.'],
  ['format-version: 1.2\n', 'The file is an OBO ontology'],
  ['gene\ts1\ts2\nTP53\t5\t7\n', 'The file is a table of numbers'],
  ['probe\tsymbol\tentrez\n1007_s_at\tDDR1\t780\n', 'The file is a table with the heading "probe".'],
  ['TP53\t1.5\t2.5\n', 'line 1, column 3: "2.5" is not a gene.'],
  ['A\tB\tC\nhttp://a\thttp://b\thttp://c\n', 'line 2, column 3: "http://c" is not a gene.'],
  ['A\tna\tTP53,MYC,ATM,ATR\n', '"TP53,MYC,ATM,ATR" is not a gene.'],
])('refuses %j', async (content, message) => {
  const file = fileOf(content);
  expect((await refusal(readGmt(file))).message).toContain(message);
  expect(file.openCount).toBe(0);
});

test('reads back any collection, in chunks of any size', async () => {
  const genes = fc.uniqueArray(fc.stringMatching(/^(G[A-Z0-9]{1,5}|[1-9]\d{0,4})$/), { minLength: 1 });
  const set = fc.record({ name: fc.stringMatching(/^S[\w ,;]{0,9}\w$/), description: fc.constant(null), genes });
  const collection = fc.uniqueArray(set, { minLength: 1, selector: ({ name }) => name });
  await fc.assert(
    fc.asyncProperty(collection, fc.integer({ min: 8, max: 99 }), async (sets, chunkSize) => {
      const content = tabbed(...sets.map(({ name, genes }) => [name, '', ...genes]));
      expect(await readGmt(fileOf(content, chunkSize))).toEqual({ sets, notes: [] });
    }),
    { seed: 7, numRuns: 40 },
  );
});
