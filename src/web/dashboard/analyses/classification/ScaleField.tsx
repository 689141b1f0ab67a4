import type { ReactNode } from 'react';
import type { Binding } from '../../forms/Binding.js';
import { SelectField } from '../../forms/fields.js';
import type { ForestScale } from '../../generated/operations.js';

export const SCALE_NAMES: Record<ForestScale, string> = {
  EXPRESSION: 'Expression on the log scale',
  RANKS: "Each gene's rank within the sample",
  PAIRS: 'The order of gene pairs within the sample',
};

export function ScaleField({
  bind,
  none,
}: {
  bind: Binding<ForestScale | null | undefined>;
  none?: string;
}): ReactNode {
  return (
    <SelectField
      label="The forest reads"
      options={SCALE_NAMES}
      none={none}
      bind={bind}
      hint="Gene pairs best survive a change of platform."
    />
  );
}
