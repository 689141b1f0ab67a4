import type { ValueKind } from '../../generated/prisma/client.js';
import { effectiveSizes, type Library } from './librarySizes.js';

/** How stored values reach the log scale, as plain data. */
export type Scale = { kind: Exclude<ValueKind, 'COUNTS'> } | { kind: 'COUNTS'; librarySizes: Float64Array };

export function scaleOf(kind: ValueKind, libraries: Library[] | null): Scale {
  if (kind !== 'COUNTS') return { kind };
  return { kind, librarySizes: effectiveSizes(libraries!) };
}

/** Counts are, if they reach 1 CPM in three training samples and in 2% of them. Other values always are. */
export function isExpressed(scale: Scale, values: Float64Array, training: readonly number[]): boolean {
  if (scale.kind !== 'COUNTS') return true;
  const { librarySizes } = scale;
  let needed = Math.max(3, Math.ceil(training.length / 50));
  for (let index = 0; index < training.length && needed > 0; index++) {
    needed -= +((values[training[index]] / librarySizes[training[index]]) * 1e6 >= 1);
  }
  return needed === 0;
}

/** log2(CPM + 1). The prior count is not scaled by library size, because zeros must stay tied for rank tests. */
export function scaleCounts(values: Float64Array, librarySizes: Float64Array): void {
  for (let column = 0; column < values.length; column++) {
    const perMillion = (values[column] / librarySizes[column]) * 1e6;
    values[column] = perMillion === 0 ? 0 : Math.log2(perMillion + 1);
  }
}

/** log2(x + 1), negatives first raised to 0. */
function scaleLinear(values: Float64Array): number {
  let negatives = 0;
  for (let column = 0; column < values.length; column++) {
    if (values[column] < 0) negatives++;
    values[column] = Math.log2(Math.max(values[column], 0) + 1);
  }
  return negatives;
}

/** Puts a row on the log scale, in place, and returns how many of its values were raised to 0. */
export function applyScale(scale: Scale, values: Float64Array): number {
  if (scale.kind === 'COUNTS') scaleCounts(values, scale.librarySizes);
  return scale.kind === 'LINEAR' ? scaleLinear(values) : 0;
}
