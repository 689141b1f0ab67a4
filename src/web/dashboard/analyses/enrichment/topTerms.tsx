import type { ReactNode } from 'react';
import { useResult } from '../../api/useResult.js';
import { type Aspect, EnrichmentDocument, type TermTestFilter } from '../../generated/operations.js';
import { Picker, type PickerProps } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';

export const TERM_SIZES = {
  any: 'Any',
  'up-to-1000': 'Up to 1,000 genes',
  'up-to-500': 'Up to 500 genes',
  'up-to-100': 'Up to 100 genes',
  'up-to-50': 'Up to 50 genes',
};
const SIMILAR = { merged: 'One of each group', all: 'All' };

export const largestSize = (size: keyof typeof TERM_SIZES): number | undefined =>
  Number(size.split('-')[2]) || undefined;

/** The term that stands for a group is often large, so under a limit of size all terms are shown unless the user says otherwise. */
export function useTermPickers(): {
  size: PickerProps<keyof typeof TERM_SIZES>;
  similar: PickerProps<keyof typeof SIMILAR>;
} {
  const size = usePicker('size', TERM_SIZES);
  return { size, similar: usePicker('similar', SIMILAR, size.value === 'any' ? 'merged' : 'all') };
}

interface TopTerms {
  filterFor: (aspect: Aspect) => TermTestFilter;
  /** If no term was retained, the strongest of the others are shown. */
  anyRetained: boolean;
  controls: ReactNode;
}

/** Which terms count as the top ones, and the controls that choose. */
export function useTopTerms(): TopTerms {
  const { aspects } = useResult(EnrichmentDocument);
  const { size, similar } = useTermPickers();
  const anyRetained = aspects.some(({ retainedTerms }) => retainedTerms > 0);
  return {
    anyRetained,
    filterFor: (aspect) => ({
      aspect,
      maxAnnotated: largestSize(size.value),
      retained: anyRetained || undefined,
      representative: (anyRetained && similar.value === 'merged') || undefined,
    }),
    controls: (
      <>
        <Picker label="Size" {...size} />
        {anyRetained && <Picker label="Similar terms" {...similar} />}
      </>
    ),
  };
}
