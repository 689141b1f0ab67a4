import { isSignificant } from './boundSignificance.js';
import { compareProgrammes, type Likeness } from './compareProgrammes.js';
import { liesIn } from './liesIn.js';
import type { Programme } from './Programme.js';
import { JUDGE_BICLUSTER, type JudgedBicluster, type Search } from './searchKernels.js';
import type { SearchOptions } from './SearchOptions.js';

const MOST_VARIANTS = 5;

export interface SelectedProgramme {
  readonly programme: Programme;
  readonly judged: JudgedBicluster;
  /** The best of the candidates that repeat it. */
  readonly variants: (Programme & Likeness)[];
}

interface Contender {
  readonly programme: Programme;
  /** Its merit, times the share of its profile's variance that the most similar selected one leaves unexplained. */
  worth: number;
  /** With so many of the selected. */
  compared: number;
  judged?: JudgedBicluster;
}

/**
 * Selects, again and again, the candidate that adds most to those before it, and folds each that repeats one under it.
 * The significant come first. Worth only ever falls, so only the best is brought up to date and judged.
 */
export async function selectProgrammes(
  { background, threads }: Search,
  candidates: readonly Programme[],
  { count, inverted, seed }: SearchOptions,
): Promise<SelectedProgramme[]> {
  const selected: SelectedProgramme[] = [];
  const queue: Contender[] = candidates.map((programme) => ({ programme, worth: programme.merit, compared: 0 }));
  queue.sort((first, second) => first.worth - second.worth);
  const isDoubtful = ({ judged }: Contender): boolean => judged !== undefined && !isSignificant(judged.log10P);

  /** False if it repeats one, and so leaves the contest. */
  const update = (contender: Contender): boolean => {
    const { programme } = contender;
    for (const earlier of selected.slice(contender.compared)) {
      const likeness = compareProgrammes(background, programme, earlier.programme);
      if (likeness.repeats) {
        fold({ ...programme, ...likeness }, earlier);
        return false;
      }
      contender.worth = Math.min(contender.worth, programme.merit * (1 - likeness.correlation ** 2));
    }
    contender.compared = selected.length;
    return true;
  };
  // Spare threads judge those that are next. Their verdicts wait unseen, so the number of threads never shows.
  const verdicts = new Map<Programme, JudgedBicluster>();
  const judge = async (programme: Programme, next: readonly Contender[]): Promise<JudgedBicluster> => {
    if (!verdicts.has(programme)) {
      const waiting = next.map((own) => own.programme).filter((own) => !verdicts.has(own));
      const batch = [...waiting, programme].slice(-threads.count);
      const inputs = batch.map(({ genes, conditions }) => ({
        background,
        bicluster: { genes, conditions },
        inverted,
        seed,
      }));
      (await threads.map(JUDGE_BICLUSTER, inputs)).forEach((verdict, at) => verdicts.set(batch[at], verdict));
    }
    return verdicts.get(programme)!;
  };

  const doubtful: Contender[] = [];
  for (const contenders of [queue, doubtful]) {
    while (contenders.length > 0 && selected.length < count) {
      const best = contenders.pop()!;
      if (!update(best)) continue;
      if (best.worth < (contenders.at(-1)?.worth ?? 0)) {
        insert(best, contenders);
        continue;
      }
      best.judged ??= await judge(best.programme, contenders);
      if (contenders === queue && isDoubtful(best)) insert(best, doubtful);
      else selected.push({ programme: best.programme, judged: best.judged, variants: [] });
    }
  }
  for (const contender of [...doubtful, ...queue].reverse()) update(contender);
  return selected;
}

/** Keeps the contenders in rising order of worth. */
function insert(contender: Contender, contenders: Contender[]): void {
  contenders.splice(contenders.findLastIndex(({ worth }) => worth <= contender.worth) + 1, 0, contender);
}

/** One with nearly the same cells as the programme, or as an earlier variant, is not worth listing. */
function fold(variant: Programme & Likeness, { programme, variants }: SelectedProgramme): void {
  const isCopyOf = (other: Programme): boolean => liesIn(variant, other) && liesIn(other, variant);
  if (variants.length < MOST_VARIANTS && ![programme, ...variants].some(isCopyOf)) variants.push(variant);
}
