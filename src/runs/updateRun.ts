import { requireInput, requireName } from '../base/requireInput.js';
import { counted } from '../base/wording.js';
import type { RunChanges } from '../generated/graphql.js';
import type { Database } from '../store/Store.js';

const LONGEST_NOTE = 10_000;

export async function updateRun(db: Database, id: number, { title, note, starred }: RunChanges): Promise<void> {
  requireInput((note?.length ?? 0) <= LONGEST_NOTE, `A note has at most ${counted(LONGEST_NOTE, 'character')}.`);
  const givenTitle = title == null ? title : requireName('a run', title);
  await db.run.updateMany({ where: { id }, data: { givenTitle, note, starred: starred ?? undefined } });
}
