import type { TestedTermFragment } from '../../generated/operations.js';
import { type Column, number, pValue, qValue, text, yesOrNo } from '../../tables/columns.js';
import { formatLog10, formatNumber, inWords } from '../../wording.js';
import { SHIFT_COLUMNS } from './shiftColumns.js';

/** What the test of a GO term and that of a collection's set have in common. */
export type SetTest = Omit<TestedTermFragment, 'term'>;

export function foldEnrichment({ selectedCount, expectedCount }: SetTest): number {
  return expectedCount > 0 ? selectedCount / expectedCount : 0;
}

export function describeTest(test: SetTest): string[] {
  return [
    `${formatNumber(test.selectedCount)} of ${formatNumber(test.annotatedCount)} genes selected, ${formatNumber(test.expectedCount)} expected`,
    `Fisher p = ${formatLog10(test.fisher.log10P)}`,
  ];
}

/** The columns that these tests have values for. */
export function testColumns(tests: readonly SetTest[]): Column<SetTest>[] {
  const columns: Column<SetTest>[] = [
    number('Genes', (test) => test.annotatedCount),
    number('Selected', (test) => test.selectedCount),
    number('Fold', foldEnrichment, { hint: 'Selected genes over those expected by chance' }),
    pValue('Fisher p', (test) => test.fisher, { spare: true }),
    qValue('Fisher q', (test) => test.fisher),
    qValue('KS q', (test) => test.ks),
    qValue('Matched q', (test) => test.matched),
    yesOrNo('Retained', (test) => test.retained, { hint: 'Below the threshold in every test' }),
    ...SHIFT_COLUMNS.map((column) => ({ ...column, spare: column.numeric })),
    pValue('KS p', (test) => test.ks, { spare: true, hint: 'Kolmogorov–Smirnov test of the genes’ ranks' }),
    pValue('Matched p', (test) => test.matched, {
      spare: true,
      hint: 'Fisher’s test among genes that were measured equally well',
    }),
  ];
  return columns.filter(({ value }) => tests.some((test) => value(test) != null));
}

export const TERM_NAMES: Column<TestedTermFragment>[] = [
  text('Term', (test) => test.term.name, { width: 280 }),
  text('Accession', (test) => test.term.accession),
  text('Aspect', (test) => inWords(test.term.aspect), { width: 150, spare: true }),
];

export function termColumns(tests: readonly TestedTermFragment[]): Column<TestedTermFragment>[] {
  return [...TERM_NAMES, ...testColumns(tests)];
}
