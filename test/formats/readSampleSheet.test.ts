import fc from 'fast-check';
import { NoMatchingSamplesError } from '../../src/formats/NoMatchingSamplesError.js';
import { readSampleSheet } from '../../src/formats/readSampleSheet.js';
import { fileOf, refusal, tabbed } from './files.js';

const read = (content, names = ['s1', 's2']) => readSampleSheet(fileOf(content), names);

test.each([
  'sample,group,dose\ns1,very ill,0.5\ns2,none,NA\n',
  'sample\tgroup\tdose\r\ns2\t none \t\r\n\r\ns1\tvery ill\t0.5\r\n',
  'Our cohort;;\nsample;group;dose\ns1;very ill;0,5\ns2;none;\n',
  'group,Run,dose\nvery ill,S1,0.5\nnone,S2,NA\n',
  '"","id","group","dose"\n"1","s1","very ill",0.5\n"2","s2","none",NA\n',
  '"group" "dose"\n"s1" "very ill" 0.5\n"s2" "none" NA\n',
  '#SampleID\tgroup\tdose\ns1\t"very\nill"\t0.5\ns2\tnone\n',
  'sample,group,dose,\ns1,very ill,0.5,\ns2,none,,\n',
  'sample,group,dose\ns1,very ill,0.5\ns2,none\n',
])('reads %j as the clean sheet', async (content) => {
  expect(await read(content)).toMatchObject({
    attributes: [
      { name: 'group', values: ['very ill', 'none'] },
      { name: 'dose', values: ['0.5', null] },
    ],
    unmatchedSamples: [],
    unusedEntries: [],
  });
});

test('lists what did not match', async () => {
  expect(await read('sample,code\ns3,03\ns1,01\n')).toEqual({
    attributes: [{ name: 'code', values: ['01', null] }],
    unmatchedSamples: ['s2'],
    unusedEntries: ['s3'],
    notes: [],
  });
});

// R: make.names(c("N-1", "01005")) gives "N.1" "X01005".
test.each([
  [
    ['N.1', 'X01005'],
    ['01005', 'N-1'],
    ['1', '0'],
  ],
  [
    ['N-1', '01005'],
    ['X01005', 'n.1'],
    ['1', '0'],
  ],
  [
    ['a', 'A'],
    ['A', 'a'],
    ['1', '0'],
  ],
  [
    ['ab', 'c'],
    ['AB', 'Ab', 'c'],
    [null, '2'],
  ],
  [
    ['N.1', 'c'],
    ['N-1', 'N+1', 'c'],
    [null, '2'],
  ],
  [
    ['CD4+', 'c'],
    ['CD4-', 'c'],
    [null, '1'],
  ],
  [
    ['01005', 'c'],
    ['1005', 'c'],
    [null, '1'],
  ],
])('matches %j to the entries %j', async (samples, entries, values) => {
  const { attributes } = await read(tabbed(['sample', 'at'], ...entries.map((name, row) => [name, row])), samples);
  expect(attributes).toEqual([{ name: 'at', values }]);
});

test('does not match numbered samples to row numbers', async () => {
  const { attributes } = await read(',mouse,group\n1,2,b\n2,1,a\n', ['1', '2']);
  expect(attributes).toEqual([{ name: 'group', values: ['a', 'b'] }]);
});

test('keeps an ambiguous number as written and says so', async () => {
  expect(await read('sample;cells\ns1;1,234\ns2;900\n')).toMatchObject({
    attributes: [{ values: ['1,234', '900'] }],
    notes: ['Column "cells" was kept as written: the mark in "1,234" could be for decimals or thousands.'],
  });
});

test('shows both sides when nothing matches', async () => {
  const error = await refusal(read('group,sample\na,p1\nb,p2\n'));
  expect(error).toBeInstanceOf(NoMatchingSamplesError);
  expect(error.entries).toEqual(['p1', 'p2']);
  expect(error.message).toContain('The sheet has "p1", "p2"; the matrix has "s1", "s2".');
});

test.each([
  ['sample,g,g\ns1,a,b\n', 'line 1, column 3: Two columns are named "g".'],
  ['s1,a\ns2,b\n', 'line 1, column 1: The sheet starts with the sample "s1", not with a header.'],
  ['left,right\ns1,s2\ns2,s1\n', 'Both "left" and "right" hold the samples\' names'],
  ['sample,g\ns1,a,b\ns2,a\n', 'line 2, column 3: The row has 3 cells, but the table has 2 columns.'],
  ['sample,g\ns1,a\ns2,a,b\n', 'line 3, column 3: The row has 3 cells, but the table has 2 columns.'],
  ['sample,g\n', 'The sheet has no rows below its header.'],
])('refuses %j', async (content, message) => {
  expect((await refusal(read(content))).message).toContain(message);
});

test('reads back a sheet in any order of rows', async () => {
  const samples = ['s1', 's2', 's3', 's4'];
  const texts = fc.array(fc.stringMatching(/^v[a-z ,;"]{0,8}z$/), { minLength: 4, maxLength: 4 });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  await fc.assert(
    fc.asyncProperty(texts, order, fc.constantFrom(...'\t,; '), async (values, rows, separator) => {
      const lines = rows.map((row) => `${samples[row]}${separator}"${values[row].replaceAll('"', '""')}"\n`);
      const { attributes } = await read(`sample${separator}note\n${lines.join('')}`, samples);
      expect(attributes).toEqual([{ name: 'note', values }]);
    }),
    { seed: 4, numRuns: 100 },
  );
});

test('gives a level one spelling, except where the case is its meaning', async () => {
  const text = 'sample,group,dose,genotype,sex\na,Drug A,2,Aa,F\nb,drug\u00a0a,2.0,aa,f\nc,Drug A,2,AA,M\n';
  const { attributes, notes } = await readSampleSheet(fileOf(text), ['a', 'b', 'c']);
  expect(attributes.map(({ values }) => values.join())).toEqual(['Drug A,Drug A,Drug A', '2,2,2', 'Aa,aa,AA', 'F,F,M']);
  expect(notes[0]).toBe('In column "group", read "drug a" as "Drug A".');
});
