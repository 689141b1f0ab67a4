import type { ReactNode } from 'react';
import { useFreshAnswer } from '../api/useAnswer.js';
import { ImportedScoresDocument } from '../generated/operations.js';
import { number, pValue, qValue, tableOf, text } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';

/** A gene's lines in the tables of other programs. */
export function ImportedScores(gene: { identifier: string; annotations: string }): ReactNode {
  const { importedScores } = useFreshAnswer(ImportedScoresDocument, gene).gene!;
  return (
    <TableCard
      title="In imported results"
      caption="As the other program gave them, with its own correction."
      {...tableOf(importedScores, [
        text('Results', (line) => line.results.name, { width: 240 }),
        text('Named', (line) => line.label),
        number('log₂ change', (line) => line.effect),
        number('Standard error', (line) => line.standardError),
        pValue('p', (line) => line.pValue),
        qValue('q', (line) => line.pValue),
      ])}
      empty="No imported table has this gene."
    />
  );
}
