import { groupBy } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { identifierKey } from '../../catalog/genes/resolveGenes.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { type ResolvedRow, resolveRows } from '../../catalog/matrix/resolveRows.js';
import { type Database, fromJson } from '../../store/Store.js';
import type { SetSource } from './SetSource.js';

/** What a row is known by in another dataset: its gene's id, or without a gene its label. */
export type GeneKey = number | string;

export function geneKey(gene: { id: number } | null, label: string): GeneKey {
  return gene?.id ?? identifierKey(label);
}

export interface FoundSet {
  position: number;
  /** Each gene once. */
  members: Map<GeneKey, { name: string; inverted: boolean }>;
  /** What it was chosen from: its class, or all that was analysed. */
  pool: ReadonlySet<GeneKey>;
}

export interface FoundSets {
  sets: FoundSet[];
  analysed: ReadonlySet<GeneKey>;
  datasetId: number;
  orthologuesId?: number;
  samples: number[];
}

interface StoredSet {
  position: number;
  rows: number[];
  inverted: boolean[] | null;
  classPosition: number | null;
}

/** A run's biclusters, subclasses or panel, with their rows resolved to the genes of any annotation set. */
export async function loadFoundSets(
  db: Database,
  { runId, position: only }: SetSource,
  annotationSetId: number | null,
): Promise<FoundSets> {
  const { plan } = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { plan: true } });
  const { datasetId, samples, orthologuesId, scores } = fromJson<{ matrix: MatrixPlan }>(plan).matrix;
  requireInput(!scores, 'That run found sets of scores, and only sets of genes can be taken to other data.');
  const rows = await resolveRows(db, { datasetId, annotationSetId, orthologuesId });
  const keyOf = ({ gene, label }: ResolvedRow): GeneKey => geneKey(gene, label);
  const excluded = new Set(
    (await db.rowExclusion.findMany({ where: { runId } })).flatMap((exclusion) => exclusion.rows),
  );
  const analysed = new Set(rows.filter(({ position }) => !excluded.has(position)).map(keyOf));

  const rowOfLabel = new Map(rows.map((row) => [row.label, row]));
  const labels = await db.$queryRaw<{ label: string }[]>`
    SELECT labels[1] AS label FROM "ResultRow" WHERE "runId" = ${runId} ORDER BY position`;
  const rowAt = (position: number): ResolvedRow => rowOfLabel.get(labels[position].label)!;
  // Besides its subclasses, a class has a set of the genes left over; besides its panel, a selection has subsets.
  const stored = await db.$queryRaw<(StoredSet & { isFound: boolean })[]>`
    SELECT found.position, found.rows, coalesce(b.inverted, p.inverted) AS inverted,
           coalesce(s."classPosition", c.position) AS "classPosition",
           coalesce(b.position, s.position, p.position) IS NOT NULL AS "isFound"
    FROM "GeneSet" found
    LEFT JOIN "Bicluster" b ON b."runId" = ${runId} AND b.position = found.position
    LEFT JOIN "GenePanel" p ON p."runId" = ${runId} AND p.position = found.position
    LEFT JOIN "Subclass" s ON s."runId" = ${runId} AND s.position = found.position
    LEFT JOIN "GeneClass" c ON c."runId" = ${runId} AND c."leftOverSet" = found.position
    WHERE found."runId" = ${runId}
    ORDER BY found.position`;

  const sets = [...groupBy(stored, ({ classPosition }) => classPosition)].flatMap(([classPosition, parts]) => {
    const wanted = parts.filter(({ isFound, position }) => isFound && position === (only ?? position));
    if (wanted.length === 0) return [];
    const pool = classPosition === null ? analysed : new Set(parts.flatMap((part) => part.rows.map(rowAt).map(keyOf)));
    return wanted.map(({ position, rows: memberRows, inverted }) => {
      const members: FoundSet['members'] = new Map();
      memberRows.map(rowAt).forEach((row, index) => {
        if (!members.has(keyOf(row)))
          members.set(keyOf(row), { name: row.gene?.symbol ?? row.label, inverted: inverted?.[index] ?? false });
      });
      return { position, members, pool };
    });
  });
  return { sets, analysed, datasetId, orthologuesId, samples };
}
