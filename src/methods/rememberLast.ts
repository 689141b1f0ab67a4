/** For a costly function that thousands of genes in a row ask the same of, such as one of their degrees of freedom. */
export function rememberLast(
  compute: (first: number, second: number) => number,
): (first: number, second?: number) => number {
  let [lastFirst, lastSecond, value] = [NaN, NaN, NaN];
  return (first, second = 0) => {
    if (first !== lastFirst || second !== lastSecond)
      [lastFirst, lastSecond, value] = [first, second, compute(first, second)];
    return value;
  };
}
