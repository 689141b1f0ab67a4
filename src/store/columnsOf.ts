import { Prisma } from '../generated/prisma/client.js';
import type { Sql } from './pagedList.js';

export type RowOf<Model extends Prisma.ModelName> = Prisma.TypeMap['model'][Model]['payload']['scalars'];
export type Column = Sql & { name: string };

/** A model's columns as SQL under an alias, so that the compiler checks their names. */
export function columnsOf<Model extends Prisma.ModelName>(
  model: Model,
  alias = 't',
): Record<keyof RowOf<Model>, Column> {
  const names = Object.keys(Prisma[`${model}ScalarFieldEnum`]);
  const columns = names.map((name) => [name, Object.assign(Prisma.raw(`${alias}."${name}"`), { name })]);
  return Object.fromEntries(columns) as Record<keyof RowOf<Model>, Column>;
}
