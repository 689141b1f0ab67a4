import { createContext, type ReactNode, use } from 'react';
import { useAnswer } from '../api/useAnswer.js';
import { type Analysis, RunDocument, type RunQuery } from '../generated/operations.js';

export type Run = NonNullable<RunQuery['run']>;

export const RunScope = createContext<Run | null>(null);

/** The finished run whose result is being shown. */
export function useRun(): Run {
  return use(RunScope)!;
}

export function OtherRun({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return <RunScope value={useAnswer(RunDocument, { id }).run}>{children}</RunScope>;
}

/** Shows its children the stage of that kind in place of the run. */
export function Stage({ analysis, children }: { analysis: Analysis; children: ReactNode }): ReactNode {
  const stage = useRun().stages.find((candidate) => candidate.analysis === analysis);
  return stage && <OtherRun id={stage.id}>{children}</OtherRun>;
}
