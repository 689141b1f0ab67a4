import type { ScoredSubsetFragment as Subset } from '../../generated/operations.js';
import { SUBSET_NAMES } from '../../results/geneSets.js';
import { type Column, number, percent, pValue, text } from '../../tables/columns.js';

function verdict({ classification }: Subset): string | null {
  const helped = classification?.chance?.selectionHelped;
  return helped === undefined ? null : helped === null ? 'too few sets to tell' : helped ? 'yes' : 'no';
}

export const SUBSET_COLUMNS: Column<Subset>[] = [
  text('Subset', (row) => SUBSET_NAMES[row.kind], { width: 160 }),
  number('Genes', (row) => row.geneCount),
  percent('Accuracy', (row) => row.classification?.accuracy),
  percent('95% from', (row) => row.classification?.accuracyInterval.lower),
  percent('95% to', (row) => row.classification?.accuracyInterval.upper),
  percent('Balanced', (row) => row.classification?.balancedAccuracy),
  number('Weighted F1', (row) => row.classification?.weightedF1),
  percent('Random genes', (row) => row.classification?.chance?.meanAccuracy, {
    hint: 'The mean accuracy of random sets of its size',
  }),
  pValue('p', (row) => row.classification?.chance?.pValue),
  text('Beats random', verdict, { width: 140 }),
];
