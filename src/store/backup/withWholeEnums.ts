import type { Migration } from '../migrations.js';

const ADDITION = /ALTER TYPE "(\w+)" ADD VALUE ('\w+');/g;

/**
 * The same migrations, with each enum given its later values where it is made. Before version 17, PostgreSQL lets no
 * transaction use a value that it has itself added, and a restore makes and fills the tables in one.
 */
export function withWholeEnums(migrations: Migration[]): Migration[] {
  const rewritten: Migration[] = [];
  for (const migration of migrations) {
    rewritten.push({ ...migration, sql: migration.sql.replace(ADDITION, '') });
    for (const [, type, value] of migration.sql.matchAll(ADDITION)) {
      // Prisma removes a value by making the type anew under a passing name.
      const creation = new RegExp(`(CREATE TYPE "${type}(?:_new)?" AS ENUM \\([^)]*)`);
      const maker = rewritten.findLast(({ sql }) => creation.test(sql))!;
      maker.sql = maker.sql.replace(creation, `$1, ${value}`);
    }
  }
  return rewritten;
}
