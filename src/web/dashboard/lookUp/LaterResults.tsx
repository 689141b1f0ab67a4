import type { ReactNode } from 'react';
import type { GeneResultsQuery } from '../generated/operations.js';
import { setName } from '../results/geneSets.js';
import { number, qValue, tableOf, text, yesOrNo } from '../tables/columns.js';
import { inWords } from '../wording.js';
import { ResultTable, runColumn } from './resultTables.js';

type Lists = Pick<NonNullable<GeneResultsQuery['gene']>, 'replications' | 'matches' | 'predictions' | 'releaseChanges'>;

/** The results that reach a gene or a term through an earlier run. */
export function LaterResults({ replications, matches, predictions, releaseChanges }: Lists): ReactNode {
  return (
    <>
      <ResultTable
        title="Replications of its sets"
        totalCount={replications.totalCount}
        {...tableOf(replications.nodes, [
          runColumn((line) => line.run),
          text('Set', (line) => setName(line.geneSet), { width: 130 }),
          qValue('q', (line) => line.pValue),
          yesOrNo('Replicates', (line) => line.replicated),
        ])}
      />
      <ResultTable
        title="Matches of its sets"
        totalCount={matches.totalCount}
        {...tableOf(matches.nodes, [
          runColumn((line) => line.run),
          text('Sets', (line) => `${setName(line.first)} with ${setName(line.second)}`, { width: 200 }),
          number('Jaccard', (line) => line.jaccard),
        ])}
      />
      <ResultTable
        title="Predictions that rely on it"
        totalCount={predictions.totalCount}
        {...tableOf(predictions.nodes, [
          runColumn((line) => line.run),
          text('Classes', (line) => line.classNames.join(', '), { width: 200 }),
        ])}
      />
      <ResultTable
        title="Changes between releases"
        totalCount={releaseChanges.totalCount}
        {...tableOf(releaseChanges.nodes, [
          runColumn(
            (line) => line.run,
            (line) => ({ term: line.term.accession }),
          ),
          text('Term', (line) => line.term.name, { width: 200 }),
          text('Outcome', (line) => inWords(line.outcome), { width: 90 }),
        ])}
      />
    </>
  );
}
