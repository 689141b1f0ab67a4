// A job's flags say what its task needs. A worker passes over the flags that it has no room for.
import { indexes } from '../base/collections.js';
import { Prisma } from '../generated/prisma/client.js';
import { sql, type Sql } from '../store/pagedList.js';

/** Costs are rounded up to a power of two, from 1 to 2 to this. */
const LARGEST_EXPONENT = 24;

/** A task that has been present at two deaths. Workers keep suspects apart, so that only the guilty one dies again. */
export const IS_SUSPECT = sql`(losses + crashes >= 2)`;
export const SUSPECT_FLAG = 'suspect';

type Unit = 'seconds' | 'megabytes';

function costFlag(unit: Unit, amount: Sql): Sql {
  const exponent = sql`least(ceil(ln(greatest(${amount}, 1)) / ln(2)), ${Prisma.raw(String(LARGEST_EXPONENT))})`;
  return sql`${unit}::text || '-' || (2 ^ ${exponent})::int`;
}

/** The flags of a row of "Task": its kind, a run's cost, and whether it is a suspect. */
export const JOB_FLAGS = sql`array_remove(ARRAY[
  kind::text,
  CASE WHEN kind <> 'IMPORT' THEN ${costFlag('seconds', sql`"expectedSeconds"`)} END,
  CASE WHEN kind <> 'IMPORT' THEN ${costFlag('megabytes', sql`"expectedBytes" / 2 ^ 20`)} END,
  CASE WHEN ${IS_SUSPECT} THEN ${SUSPECT_FLAG}::text END], NULL)`;

/** The flags of all runs that may cost more than this. */
export function flagsAbove(unit: Unit, limit: number): string[] {
  return indexes(LARGEST_EXPONENT + 1)
    .map((exponent) => 2 ** exponent)
    .filter((amount) => amount > limit)
    .map((amount) => `${unit}-${amount}`);
}
