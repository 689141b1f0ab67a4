import { useMemo } from 'react';
import { useAnswer } from '../api/useAnswer.js';
import { useWholeList } from '../api/useWholeList.js';
import { SampleNamesDocument, SampleSheetDocument, type SampleSheetQuery } from '../generated/operations.js';

export type SampleSheet = NonNullable<SampleSheetQuery['dataset']> & { sampleNames: string[] };

/** A dataset's samples and their attributes. */
export function useSheet(name: string): SampleSheet {
  const { dataset } = useAnswer(SampleSheetDocument, { name });
  if (!dataset) throw new Error(`There is no dataset “${name}”.`);
  const samples = useWholeList(SampleNamesDocument, { name }, (data) => data.dataset!.samples);
  const sampleNames = useMemo(() => samples.map((sample) => sample.name), [samples]);
  return { ...dataset, sampleNames };
}
