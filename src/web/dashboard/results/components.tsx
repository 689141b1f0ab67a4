import type { ReactNode } from 'react';
import { Picker } from '../parts/Picker.js';
import { usePicker } from '../parts/usePicker.js';
import { formatPercent } from '../wording.js';

export function componentLabel(explainedVariance: number[], component: number): string {
  return `PC${component + 1} (${formatPercent(explainedVariance[component] ?? 0)} of the variance)`;
}

/** Which two of the first principal components are shown, and the control that chooses them. */
export function useComponents(count: number): { across: number; upward: number; picker: ReactNode } {
  const pairs = [
    [1, 2],
    [1, 3],
    [2, 3],
    [3, 4],
    [4, 5],
  ].filter(([, second]) => second <= Math.max(2, count));
  const choice = usePicker('components', new Map(pairs.map((pair) => [pair.join('-'), pair.join(' and ')])));
  const [across, upward] = choice.value.split('-').map((component) => Number(component) - 1);
  return { across, upward, picker: pairs.length > 1 && <Picker label="Components" {...choice} /> };
}
