import type { TestedShiftFragment } from '../../generated/operations.js';
import { type Column, number, qValue, text } from '../../tables/columns.js';
import { formatNumber, formatP } from '../../wording.js';

type Shifting = { shift: TestedShiftFragment | null };

export function shiftVerdict(shift: { up: boolean; significant: boolean | null } | null): string | null {
  if (!shift || shift.significant === null) return null;
  return !shift.significant ? 'no' : shift.up ? 'rises' : 'falls';
}

export const SHIFT_COLUMNS: Column<Shifting>[] = [
  text('Shifts', ({ shift }) => shiftVerdict(shift), { width: 76, hint: 'Significant in both tests, the same way' }),
  number('Mean change', ({ shift }) => shift?.size, { hint: 'The mean log₂ fold change of all its genes' }),
  {
    ...qValue('Moves q', ({ shift }: Shifting) => shift?.selfContained),
    hint: 'Do its genes move, given their correlation? (fry)',
  },
  {
    ...qValue('Stands out q', ({ shift }: Shifting) => shift?.competitive),
    hint: 'Do they move more than other genes? (cameraPR)',
  },
];

export function describeShift({ size, selfContained, competitive }: TestedShiftFragment): string[] {
  return [
    `Mean log₂ fold change ${formatNumber(size)}`,
    ...(selfContained ? [`Moves: q = ${formatP(selfContained.adjusted!)}`] : []),
    `Stands out: q = ${formatP(competitive.adjusted!)}`,
  ];
}

export const byShift = (a: Shifting, b: Shifting): number =>
  (a.shift?.competitive.log10P ?? 1) - (b.shift?.competitive.log10P ?? 1);
