import { sortValues } from '../statistics/sortValues.js';

/** A bracket is guessed from so many of the values, and reaches this share of them to either side: four standard errors. */
const GUESS = { count: 1024, reach: 1 / 16 };

type Scale = (value: number) => number;

/** Some consecutive ones of the values in ascending order, and how many stand before them. */
interface Stretch {
  sorted: Float64Array;
  before: number;
}

let gathered = new Float64Array();

/** Comparisons are used as numbers, because the processor could not predict them as branches. */
function stretchBetween(values: Float64Array, low: number, high: number): Stretch {
  if (gathered.length <= values.length) gathered = new Float64Array(values.length + 1);
  const into = gathered;
  let before = 0;
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    into[count] = value;
    before += +(value < low);
    count += +(value >= low) & +(value <= high);
  }
  return { sorted: sortValues(into.subarray(0, count)), before };
}

/** The places of the first and the last value that tie with the one at this place; null unless the stretch shows both ends. */
function tiesAround({ sorted, before }: Stretch, place: number, total: number, scale: Scale): [number, number] | null {
  let [from, to] = [place - before, place - before];
  if (from < 0 || from >= sorted.length) return null;
  const tied = scale(sorted[from]);
  while (from > 0 && scale(sorted[from - 1]) === tied) from--;
  while (to + 1 < sorted.length && scale(sorted[to + 1]) === tied) to++;
  const showsEnds = (from > 0 || before === 0) && (to + 1 < sorted.length || before + sorted.length === total);
  return showsEnds ? [before + from, before + to] : null;
}

/**
 * The least and greatest values that are left when `share` is cut from each end; NaN if none is. Values that tie on a
 * rising `scale` go by their mean rank. Only the values near each cut are sorted, unless the guess of where it is fails.
 */
export function trimmedRange(values: Float64Array, share: number, scale: Scale): [number, number] {
  const { length } = values;
  const count = length > 4 * GUESS.count ? GUESS.count : 0;
  const some = new Float64Array(count);
  for (let index = 0; index < count; index++) some[index] = values[Math.floor((index * length) / count)];
  some.set(sortValues(some));

  function cutAt(place: number, choose: (from: number, to: number) => number): { place: number; value: number } {
    const guess = (reach: number): number | undefined => some[Math.round((place / length + reach) * count)];
    let stretch = stretchBetween(values, guess(-GUESS.reach) ?? -Infinity, guess(GUESS.reach) ?? Infinity);
    if (!tiesAround(stretch, place, length, scale)) stretch = { sorted: sortValues(values), before: 0 };
    const chosen = choose(...tiesAround(stretch, place, length, scale)!);
    return { place: chosen, value: stretch.sorted[chosen - stretch.before] };
  }

  if (length === 0) return [NaN, NaN];
  const first = Math.floor(length * share);
  const last = length - 1 - first;
  const start = cutAt(first, (from, to) => (from + to >= 2 * first ? from : to + 1));
  const end = cutAt(last, (from, to) => (from + to <= 2 * last ? to : from - 1));
  return start.place <= end.place ? [start.value, end.value] : [NaN, NaN];
}
