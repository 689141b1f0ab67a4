import { alignLevels } from '../../../src/analyses/comparison/alignLevels.js';

/** "a,b" is in alphabetical order, "a,b!" was given, and "a,b<" is in its attribute's order. */
const align = (...texts) =>
  alignLevels(
    texts.map((text, index) => ({
      name: `contrast ${index + 1}`,
      levels: text.replace(/[!<]$/, '').split(','),
      decidedBy: { '!': 'INPUT', '<': 'ATTRIBUTE' }[text.at(-1)] ?? 'ALPHABET',
    })),
  ).map(String);

test.each([
  [
    ['case,control', 'control,case!'],
    ['control,case', 'control,case'],
  ],
  [
    ['Cancer,Normal', 'normal,cancer<'],
    ['Normal,Cancer', 'normal,cancer'],
  ],
  [
    ['T,B!', 'B-cell,T-cell'],
    ['T,B', 'T-cell,B-cell'],
  ],
  [
    ['normal,RCC', 'Normal,Tumour'],
    ['normal,RCC', 'Normal,Tumour'],
  ],
  [
    ['tumour,tumour margin', 'tumour margin,tumour!'],
    ['tumour margin,tumour', 'tumour margin,tumour'],
  ],
  [
    ['0,24<', '24,48<'],
    ['0,24', '24,48'],
  ],
  [
    ['a,b!', 'b,a!'],
    ['a,b', 'b,a'],
  ],
  [
    ['a,b', 'x,y,z', 'p,q,r'],
    ['a,b', 'x,y,z', 'p,q,r'],
  ],
  [
    ['ctl,drug!', 'mock,treated', 'mock,drug'],
    ['ctl,drug', 'mock,treated', 'mock,drug'],
  ],
  [
    ['treated,untreated', 'untreated,treated!'],
    ['untreated,treated', 'untreated,treated'],
  ],
])('%j are aligned as %j', (given, expected) => {
  expect(align(...given)).toEqual(expected);
});

test.each([
  ['Cancer,Normal', 'normal,RCC'],
  ['healthy,sick!', 'case,control'],
  ['d0,d7', 'd7,d14'],
  ['d1,d2', 'd10,d20'],
])('%s against %s is refused', (...given) => {
  expect(() => align(...given)).toThrow(
    /It is unclear which of .* in contrast 2 corresponds .* Give each contrast its `levels`/,
  );
});
