import type { ValueKind } from '../../generated/prisma/client.js';
import type { Ledger } from './Ledger.js';
import type { Library } from './librarySizes.js';

/** Puts a row on the log scale, in place, and says whether it is expressed enough to keep. */
export type Transform = (values: Float64Array) => boolean;

/** log2(CPM + 1). The prior count is not scaled by library size, because zeros must stay tied for rank tests. */
function countTransform(libraries: Library[], training: readonly number[]): Transform {
  const sizes = Float64Array.from(libraries, ({ size, tmmFactor }) => size * (tmmFactor ?? 1));
  const needed = Math.max(3, Math.ceil(training.length / 50));
  return (values) => {
    for (let column = 0; column < values.length; column++) values[column] = (values[column] / sizes[column]) * 1e6;
    let expressed = 0;
    for (const column of training) if (values[column] >= 1) expressed++;
    for (let column = 0; column < values.length; column++) {
      if (values[column] !== 0) values[column] = Math.log2(values[column] + 1);
    }
    return expressed >= needed;
  };
}

/** log2(x + 1), negatives first raised to 0. */
function linearTransform(ledger: Ledger): Transform {
  return (values) => {
    for (let column = 0; column < values.length; column++) {
      if (values[column] < 0) ledger.negativeValues++;
      values[column] = Math.log2(Math.max(values[column], 0) + 1);
    }
    return true;
  };
}

export function transformFor(
  kind: ValueKind,
  { libraries, training, ledger }: { libraries: Library[] | null; training: readonly number[]; ledger: Ledger },
): Transform {
  if (libraries) return countTransform(libraries, training);
  return kind === 'LINEAR' ? linearTransform(ledger) : () => true;
}
