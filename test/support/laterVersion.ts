import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder } from './commands.js';

/** A copy of the program with one more migration, named `99990101000000_later`; for `startCommand`'s `program`. */
export function laterVersion(migrationSql) {
  const folder = scratchFolder();
  for (const path of ['package.json', 'dist', 'prisma/migrations']) {
    cpSync(path, join(folder, path), { recursive: true, filter: (source) => source !== 'dist/web' });
  }
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const migration = join(folder, 'prisma/migrations/99990101000000_later');
  mkdirSync(migration);
  writeFileSync(join(migration, 'migration.sql'), migrationSql);
  return join(folder, 'dist/cli/main.js');
}
