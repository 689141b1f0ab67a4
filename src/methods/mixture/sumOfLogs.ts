/** The sum of the values' logarithms, taken from running products because a logarithm costs many multiplications. */
export function sumOfLogs(values: Float64Array): number {
  let sum = 0;
  let product = 1;
  for (let index = 0; index < values.length; index++) {
    product *= values[index];
    if (product > 1e100 || product < 1e-100) {
      sum += Math.log(product);
      product = 1;
    }
  }
  return sum + Math.log(product);
}

export function geometricMean(values: Float64Array): number {
  return Math.exp(sumOfLogs(values) / values.length);
}
