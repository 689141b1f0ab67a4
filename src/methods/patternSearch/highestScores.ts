let memory = [new Float32Array(), new Float32Array()];

/**
 * The value at this place, counted from 0, among the first `length` of `values` in descending order (Hoare 1961).
 * Comparisons are used as numbers, because the processor could not predict them as branches.
 */
function valueAtPlace([values, spare]: Float32Array[], length: number, place: number): number {
  for (;;) {
    const pivot = values[length >> 1];
    let higher = 0;
    let lower = 0;
    for (let index = 0; index < length; index++) {
      const value = values[index];
      spare[higher] = value;
      values[lower] = value;
      higher += +(value > pivot);
      lower += +(value < pivot);
    }
    if (place < higher) [values, spare, length] = [spare, values, higher];
    else if (place >= length - lower) [place, length] = [place - (length - lower), lower];
    else return pivot;
  }
}

/** The indexes of the `count` highest scores above `least`, ascending. Of equal ones the first count; NaN never does. */
export function highestScores(scores: Float32Array, count: number, least = -Infinity): number[] {
  if (count === 0) return [];
  if (memory[0].length <= scores.length) memory = memory.map(() => new Float32Array(scores.length + 1));
  const [eligible] = memory;
  let length = 0;
  for (let index = 0; index < scores.length; index++) {
    eligible[length] = scores[index];
    length += +(scores[index] > least);
  }
  const lowest = length > count ? valueAtPlace(memory, length, count - 1) : least;
  let ties = length > count ? count : 0;
  for (let index = 0; ties > 0 && index < scores.length; index++) ties -= +(scores[index] > lowest);
  const highest: number[] = [];
  for (let index = 0; index < scores.length; index++) {
    if (scores[index] >= lowest && (scores[index] > lowest || ties-- > 0)) highest.push(index);
  }
  return highest;
}
