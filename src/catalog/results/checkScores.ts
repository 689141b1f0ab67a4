import { compareText } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import type { GeneScore } from '../../formats/readScores.js';
import type { GeneScoreInput } from '../../generated/graphql.js';

/** Scores with nothing left out, smallest p first. That order also decides among several scores for one gene. */
export function checkScores(given: readonly GeneScoreInput[]): GeneScore[] {
  const probability = (what: string, gene: string, value: number | null = null): number | null => {
    requireInput(
      value === null || (value >= 0 && value <= 1),
      `The ${what} of "${gene}" is ${value}, not from 0 to 1.`,
    );
    return value;
  };
  const scores = given.map(({ gene, p, adjusted, effect, standardError, mean }) => ({
    gene,
    p: probability('p', gene, p),
    adjusted: probability('adjusted p', gene, adjusted),
    effect: effect ?? null,
    standardError: standardError ?? null,
    mean: mean ?? null,
  }));
  requireInput(
    scores.some(({ p }) => p !== null),
    'No score has a p.',
  );
  return scores.sort((a, b) => (a.p ?? 2) - (b.p ?? 2) || compareText(JSON.stringify(a), JSON.stringify(b)));
}

/** Other programs write a p of 0 where a double underflows. */
export const log10Of = (p: number): number => Math.log10(Math.max(p, Number.MIN_VALUE));
