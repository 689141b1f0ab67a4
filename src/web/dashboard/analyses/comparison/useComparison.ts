import { useMemo } from 'react';
import type { ResultOf } from '../../api/resultOf.js';
import { useResult } from '../../api/useResult.js';
import {
  type ComparedGeneFragment,
  type ComparedTermFragment,
  ComparisonDocument,
  type ComparisonQuery,
} from '../../generated/operations.js';
import { type Column, number, percent, pValue, qValue, text, yesOrNo } from '../../tables/columns.js';
import { inProse } from '../../wording.js';
import { shiftVerdict } from '../enrichment/shiftColumns.js';

/** What the line of a term, a set and a gene have in common. */
export type Evidence = Omit<ComparedGeneFragment, 'gene'>;

type Shifting = Pick<ComparedTermFragment, 'shift'>;

type Comparison = ResultOf<ComparisonQuery> & {
  /** A distinct name for each contrast. */
  names: string[];
  /** Their positions, so that similar ones stand together. */
  order: number[];
};

/** Namesakes are told apart by their groups, or failing that by their numbers. */
function distinctNames(contrasts: Comparison['contrasts']): string[] {
  const isUnique = (names: string[], index: number): boolean =>
    names.indexOf(names[index]) === names.lastIndexOf(names[index]);
  const plain = contrasts.map(({ name }) => name);
  const full = contrasts.map(({ name, levels }) =>
    levels.length === 2 ? `${name}: ${levels[1]} against ${levels[0]}` : name,
  );
  return plain.map((name, index) =>
    isUnique(plain, index) ? name : isUnique(full, index) ? full[index] : `${name} (${index + 1})`,
  );
}

export function useComparison(): Comparison {
  const result = useResult(ComparisonDocument);
  return useMemo(() => {
    const { contrasts } = result;
    const names = distinctNames(contrasts);
    return { ...result, names, order: [...contrasts.keys()].sort((a, b) => contrasts[a].place - contrasts[b].place) };
  }, [result]);
}

/** The contrasts that count as one independent study. */
export function studyName({ contrasts, names }: Comparison, study: number | null | undefined): string | null {
  if (study == null) return null;
  const members = names.filter((_, index) => contrasts[index].independentStudy === study);
  return members.length > 2 ? `${members[0]} and ${members.length - 1} related contrasts` : inProse(members);
}

export const COMPARED_TERM_NAMES: Column<ComparedTermFragment>[] = [
  text('Term', ({ term }) => term.name, { width: 280 }),
  text('Accession', ({ term }) => term.accession),
];

const RESTS_ON = { spare: true, hint: 'The study without which it would not be significant' };

export function evidenceColumns(effect: string, comparison: Comparison): Column<Evidence>[] {
  return [
    yesOrNo('Replicates', (row) => row.replicated, {
      hint: 'Its replication q is below the threshold, which is stricter than being significant in two studies',
    }),
    text('Significant in', (row) => `${row.significantCount} of ${row.testedCount}`, { spare: true }),
    number(effect, (row) => row.effect?.estimate, { hint: 'The random-effects mean of the studies' }),
    percent('I²', (row) => row.heterogeneity?.iSquared, {
      spare: true,
      hint: 'The share of the variation between studies that is beyond chance',
    }),
    qValue('Combined q', (row) => row.combined),
    qValue('Replication q', (row) => row.replication),
    text('Rests on', (row) => studyName(comparison, row.restsOnStudy), RESTS_ON),
    pValue('Leave-one-out p', (row) => row.leaveOneOut, {
      spare: true,
      hint: 'Combined without the study that does most for it',
    }),
    pValue('Combined p', (row) => row.combined, { spare: true }),
  ];
}

export function shiftColumns(comparison: Comparison): Column<Shifting>[] {
  return [
    text('Direction', ({ shift }) => shift && (shift.up ? 'up' : 'down'), { width: 90, spare: true }),
    text('Shifts', ({ shift }) => shiftVerdict(shift), {
      width: 76,
      hint: 'Both combined tests are significant, the same way',
    }),
    qValue('Moves q', ({ shift }) => shift?.selfContained),
    qValue('Stands out q', ({ shift }) => shift?.competitive),
    yesOrNo('Shift replicates', ({ shift }) => shift?.replicated ?? null, {
      hint: 'In at least two independent studies',
    }),
    text('Shift rests on', ({ shift }) => studyName(comparison, shift?.restsOnStudy), RESTS_ON),
  ];
}
