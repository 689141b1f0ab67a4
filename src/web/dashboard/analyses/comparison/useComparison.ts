import { useMemo } from 'react';
import type { ResultOf } from '../../api/resultOf.js';
import { useResult } from '../../api/useResult.js';
import { type ComparedGeneFragment, ComparisonDocument, type ComparisonQuery } from '../../generated/operations.js';
import { type Column, number, percent, pValue, qValue, text, yesOrNo } from '../../tables/columns.js';

/** What the line of a term, a set and a gene have in common. */
export type Evidence = Omit<ComparedGeneFragment, 'gene'>;

/** The comparison, and a short name for each of its studies. */
export function useComparison(): ResultOf<ComparisonQuery> & { names: string[] } {
  const result = useResult(ComparisonDocument);
  return useMemo(() => {
    const datasets = result.contrasts.map(({ dataset }) => dataset.name);
    const names = datasets.map((name, index) =>
      datasets.indexOf(name) === datasets.lastIndexOf(name) ? name : `${name} (${index + 1})`,
    );
    return { ...result, names };
  }, [result]);
}

export function evidenceColumns(effect: string): Column<Evidence>[] {
  return [
    yesOrNo('Replicates', (row) => row.replicated, { hint: 'Significant in at least two independent studies' }),
    text('Significant in', (row) => `${row.significantCount} of ${row.testedCount}`),
    number(effect, (row) => row.effect?.estimate, { hint: 'The random-effects mean of the studies' }),
    percent('I²', (row) => row.heterogeneity?.iSquared, {
      hint: 'The share of the variation between studies that is beyond chance',
    }),
    pValue('Combined p', (row) => row.combined),
    qValue('Combined q', (row) => row.combined),
    qValue('Replication q', (row) => row.replication),
  ];
}
