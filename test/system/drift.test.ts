import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMigrations } from '../../src/store/migrations.js';
import { runCommand, scratchFolder } from '../support/commands.js';

test('the drift check fails on a schema that the migrations do not give, and prints just what they lack', async () => {
  const folder = scratchFolder();
  cpSync('prisma/schema', folder, { recursive: true });
  const tasks = join(folder, 'tasks.prisma');
  writeFileSync(tasks, readFileSync(tasks, 'utf8').replace('@@index([status])', 'drifted Int?'));
  const { code, stdout } = await runCommand([folder], { program: 'scripts/diffSchema.js' });
  expect(code).toBe(2);
  expect(stdout.replace(/ +/g, ' ').match(/^\w.*/gm)).toEqual([
    'DROP INDEX "Task_status_idx";',
    'ALTER TABLE "Task" ADD COLUMN "drifted" INTEGER;',
  ]);
});

// Before version 17, PostgreSQL lets no transaction use an enum's value that it has itself added, and a restore is one.
test('no migration adds a value to an enum in place', async () => {
  const adding = (await readMigrations()).filter(({ sql }) => /ADD\s+VALUE/i.test(sql));
  expect(adding.map(({ name }) => name)).toEqual([]);
});
