export interface RocPoint {
  /** The items that score at least this much are selected. */
  threshold: number;
  falsePositiveRate: number;
  truePositiveRate: number;
}

export interface RocCurve {
  /** One for each distinct score, highest first. The curve runs to them from (0, 0), which has no threshold. */
  points: RocPoint[];
  /** The chance that a positive outscores a negative, a tie counting half. */
  area: number;
}

/**
 * The receiver operating characteristic of a ranking and the area under it (Fawcett 2006). Without both a positive and
 * a negative item there is no curve, and the area is that of chance.
 */
export function rocCurve(scores: ArrayLike<number>, isPositive: ArrayLike<boolean>): RocCurve {
  const order = Array.from(scores, (_, item) => item).sort((first, second) => scores[second] - scores[first]);
  const positives = order.filter((item) => isPositive[item]).length;
  const negatives = order.length - positives;
  if (positives === 0 || negatives === 0) return { points: [], area: 0.5 };

  const points: RocPoint[] = [];
  let area = 0;
  let found = 0;
  let previous = { falsePositiveRate: 0, truePositiveRate: 0 };
  order.forEach((item, rank) => {
    if (isPositive[item]) found++;
    if (rank + 1 < order.length && scores[order[rank + 1]] === scores[item]) return;
    const falsePositiveRate = (rank + 1 - found) / negatives;
    const truePositiveRate = found / positives;
    area += ((falsePositiveRate - previous.falsePositiveRate) * (truePositiveRate + previous.truePositiveRate)) / 2;
    previous = { falsePositiveRate, truePositiveRate };
    points.push({ threshold: scores[item], ...previous });
  });
  return { points, area };
}
