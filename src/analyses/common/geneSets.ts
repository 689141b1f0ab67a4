import type { Bicluster, GeneSubset, ResultRow, Subclass } from '../../generated/prisma/client.js';
import { keyOf } from '../../publicIds.js';
import { insertRows } from '../../store/insertRows.js';
import { type PagedList, sql } from '../../store/pagedList.js';
import type { Database } from '../../store/Store.js';

export interface StorableRow {
  labels: string[];
  gene: { id: number } | null;
  /** Stored only where a figure needs them. */
  values?: ArrayLike<number>;
}

/** Stores a result's rows, and its gene sets as lists of indexes into them. A set's number is its index. */
export async function saveRows(
  db: Database,
  runId: number,
  rows: readonly StorableRow[],
  sets: readonly (readonly number[])[] = [],
): Promise<void> {
  await insertRows(
    db,
    'ResultRow',
    rows.map(({ labels, gene, values }, position) => ({
      runId,
      position,
      labels,
      geneId: gene?.id ?? null,
      values: Array.from(values ?? []),
    })),
  );
  await insertRows(
    db,
    'GeneSetMember',
    sets.flatMap((members, geneSet) => members.map((row) => ({ runId, geneSet, row }))),
  );
}

/** The rows of a gene set. Its owner is the run and the set's number. */
export const geneSetRows: PagedList<ResultRow> = {
  select: sql`r.*`,
  from: sql`"GeneSetMember" m JOIN "ResultRow" r ON r."runId" = m."runId" AND r.position = m.row`,
  where: [sql`m."runId" = owner.a AND m."geneSet" = owner.b`],
  position: sql`m.row`,
};

export type PublicGeneSet =
  (Subclass & { type: 'Subclass' }) | (Bicluster & { type: 'Bicluster' }) | (GeneSubset & { type: 'GeneSubset' });

/** The subclass, bicluster or subset of this public id. */
export async function findGeneSet(db: Database, id: string): Promise<PublicGeneSet | null> {
  const kind = ['subclass', 'bicluster', 'subset'].find((candidate) => keyOf(candidate, id)?.length === 2);
  if (!kind) return null;
  const [runId, position] = keyOf(kind, id)!;
  const query = { where: { runId_position: { runId, position } } };
  const typed = <Found, Type extends string>(found: Found | null, type: Type): (Found & { type: Type }) | null =>
    found && { ...found, type };
  if (kind === 'subclass') return typed(await db.subclass.findUnique(query), 'Subclass');
  if (kind === 'bicluster') return typed(await db.bicluster.findUnique(query), 'Bicluster');
  return typed(await db.geneSubset.findUnique(query), 'GeneSubset');
}

export interface SetMember {
  labels: string[];
  geneId: number | null;
  accession: string | null;
  symbol: string | null;
}

export function loadMembers(db: Database, runId: number, geneSet: number): Promise<SetMember[]> {
  return db.$queryRaw`
    SELECT r.labels, r."geneId", g.accession, g.symbol
    FROM ${geneSetRows.from} LEFT JOIN "Gene" g ON g.id = r."geneId"
    WHERE m."runId" = ${runId} AND m."geneSet" = ${geneSet}
    ORDER BY m.row`;
}
