import { readManifest } from '../../src/formats/readManifest.js';
import { fileOf, refusal, tabbed } from './files.js';

test.each([
  tabbed(
    ['name', 'files', 'attribute', 'levels'],
    ['liver', 'a.tsv, b.tsv', 'diet', 'chow,fat'],
    ['gut', 'gut', '', ''],
  ),
  'Name,File,Attribute,Levels\r\nliver,"a.tsv,b.tsv",diet,chow;fat\r\n,,,\r\ngut,gut,NA,\r\n',
])('reads lists and leaves out empty cells: %j', async (content) => {
  expect(await readManifest(fileOf(content))).toEqual([
    { name: 'liver', files: ['a.tsv', 'b.tsv'], attribute: 'diet', levels: ['chow', 'fat'] },
    { name: 'gut', files: ['gut'] },
  ]);
});

test.each([
  [tabbed(['name', 'files', 'colour'], ['a', 'a.tsv', 'red']), '"colour" is no heading'],
  [tabbed(['name', 'files'], ['a', 'a.tsv'], ['a', 'b.tsv']), '"a" is there twice'],
  [tabbed(['name', 'files'], ['a', 'a.tsv'], ['b', '']), 'Each study needs'],
])('refuses %j', async (content, cause) => {
  expect((await refusal(readManifest(fileOf(content)))).message).toMatch(cause);
});
