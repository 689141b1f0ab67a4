/** A quantile of ascending values, interpolated between order statistics (type 7 of Hyndman and Fan 1996, as in R). */
export function sortedQuantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  return below + (position % 1) * (sorted[Math.ceil(position)] - below);
}
