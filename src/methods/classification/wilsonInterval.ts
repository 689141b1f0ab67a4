/** The 97.5% point of the standard normal distribution. */
const Z = 1.959963984540054;

/** The 95% score interval (Wilson 1927) of a proportion observed in `count` trials. */
export function wilsonInterval(proportion: number, count: number): { lower: number; upper: number } {
  const centre = count * proportion + Z ** 2 / 2;
  const radius = Z * Math.sqrt(count * proportion * (1 - proportion) + Z ** 2 / 4);
  // At the ends, rounding could otherwise leave the proportion outside its own interval.
  return {
    lower: proportion === 0 ? 0 : (centre - radius) / (count + Z ** 2),
    upper: proportion === 1 ? 1 : (centre + radius) / (count + Z ** 2),
  };
}
