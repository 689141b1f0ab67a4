/** The smallest and the largest value. Spreading a long list into `Math.min` would overflow the stack. */
export function extent(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** The largest distance from 0, or 1 if there is none. */
export function reach(values: readonly number[]): number {
  return extent([0, ...values.map(Math.abs)])[1] || 1;
}

/** A domain around values that are all the same, for which Plot would draw no usable axis; else undefined. */
export function domainIfFlat(values: readonly number[]): number[] | undefined {
  const [low, high] = extent(values);
  return low === high ? [low === 0 ? 0 : low - 1, high + 1] : undefined;
}
