import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { kindsOf, useAnalyses } from '../analyses/AnalysisDescription.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { RunsDocument, type RunSummaryFragment } from '../generated/operations.js';
import { describeRun } from '../runs/describeRun.js';
import type { Binding } from './Binding.js';
import { SelectField } from './fields.js';

/** The finished runs that have sets of genes, those of the dataset in the address first. */
export function useSetRuns(): RunSummaryFragment[] {
  const analyses = useAnalyses();
  const dataset = useSearchParams()[0].get('dataset');
  const { runs } = useFreshAnswer(RunsDocument, {
    filter: { analysis: kindsOf(analyses).filter((kind) => analyses[kind].findsSets), status: ['SUCCEEDED'] },
    first: 200,
  });
  return runs.nodes.toSorted((a, b) => Number(b.dataset?.name === dataset) - Number(a.dataset?.name === dataset));
}

export function SetsField({ label, bind }: { label: string; bind: Binding<string> }): ReactNode {
  const analyses = useAnalyses();
  const options = new Map(useSetRuns().map((run) => [run.id, `${analyses[run.analysis].name} of ${describeRun(run)}`]));
  if (bind.value && !options.has(bind.value)) options.set(bind.value, 'The set that was picked');
  return (
    <div className="wide">
      <SelectField label={label} options={options} none={bind.value ? undefined : 'Choose…'} bind={bind} />
    </div>
  );
}
