import { requireName } from '../base/requireInput.js';
import type { Study } from '../generated/prisma/client.js';
import type { Database } from '../store/Store.js';
import { claimName, requireStudy } from './lookUp.js';

/** The study of this name, created if there is none. */
export async function ensureStudy(db: Database, name: string): Promise<Study> {
  const data = { name: requireName('a study', name) };
  await db.study.createMany({ data, skipDuplicates: true });
  return requireStudy(db, data.name);
}

export function createStudy(db: Database, name: string, description?: string | null): Promise<Study> {
  return claimName('a study', name, db.study.create({ data: { name: requireName('a study', name), description } }));
}

/** An absent field stays as it is; a null description is removed. */
export async function updateStudy(
  db: Database,
  name: string,
  changes: { name?: string | null; description?: string | null },
): Promise<Study> {
  const { id } = await requireStudy(db, name);
  const data = { name: requireName('a study', changes.name ?? name), description: changes.description };
  return claimName('a study', data.name, db.study.update({ where: { id }, data }));
}
