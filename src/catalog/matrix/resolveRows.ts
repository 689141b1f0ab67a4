import type { DatasetRow } from '../../generated/prisma/client.js';
import { identityOf, keptReady } from '../../store/keptReady.js';
import type { Database } from '../../store/Store.js';
import { OrthologueTable } from '../genes/OrthologueTable.js';
import { type GeneMatch, identifierKey, type ResolvedName, resolveGenes } from '../genes/resolveGenes.js';
import type { GeneFilter, MatrixPlan } from './MatrixPlan.js';

export interface ResolvedRow extends ResolvedName {
  position: number;
}

type Resolving = Pick<MatrixPlan, 'datasetId' | 'annotationSetId' | 'orthologuesId'>;

const BYTES_PER_ROW = 350;

/** A dataset's rows (every `stride`-th) with their genes. Without an annotation set, none has a gene. */
export async function resolveRows(db: Database, resolving: Resolving, stride = 1): Promise<ResolvedRow[]> {
  const { datasetId, annotationSetId } = resolving;
  const select = { id: true, createdAt: true, taxon: true };
  const dataset = await db.dataset.findUnique({ where: { id: datasetId }, select: { id: true, createdAt: true } });
  const set =
    annotationSetId === null ? null : await db.annotationSet.findUnique({ where: { id: annotationSetId }, select });
  const table =
    resolving.orthologuesId === undefined
      ? null
      : await db.orthologues.findUniqueOrThrow({ where: { id: resolving.orthologuesId }, select });
  // A run's sets may be taken to annotations of their own organism, and then need no carrying.
  const orthologuesId = table?.taxon === set?.taxon ? undefined : table?.id;
  const rows = await keptReady(
    ['rows', ...[dataset, set, table].map(identityOf), stride],
    () => readRows(db, { datasetId, annotationSetId, orthologuesId }, stride),
    ({ length }) => BYTES_PER_ROW * length,
  );
  return [...rows];
}

async function readRows(
  db: Database,
  { datasetId, annotationSetId, orthologuesId }: Resolving,
  stride: number,
): Promise<ResolvedRow[]> {
  const rows = await db.$queryRaw<(Pick<DatasetRow, 'position' | 'label'> & { identifier: string })[]>`
    SELECT r.position, r.label,
           CASE WHEN d."probeMapDigest" IS NULL THEN r.label ELSE array_to_string(r.identifiers, ' /// ') END AS identifier
    FROM "DatasetRow" r JOIN "Dataset" d ON d.id = r."datasetId"
    WHERE d.id = ${datasetId} AND r.position % ${stride} = 0
    ORDER BY r.position`;
  const identifiers = rows.map((row) => row.identifier);
  const table = orthologuesId === undefined ? null : await OrthologueTable.load(db, orthologuesId);
  const matches =
    annotationSetId === null
      ? []
      : await (table?.carry(db, annotationSetId, identifiers) ?? resolveGenes(db, annotationSetId, identifiers));
  return rows.map(({ position, label, identifier }, index) => {
    const { gene, candidates, repaired, isRodent, carried } = matches[index] ?? {
      gene: null,
      candidates: [],
      repaired: false,
    };
    return { position, label, identifier, gene, candidates, repaired, isRodent, carried };
  });
}

export interface ResolvedFilter {
  accepts(row: ResolvedRow): boolean;
  /** The names that stand for none of the rows. */
  unmatched: string[];
}

/** A name stands for a row if it is the row's label, its identifier, or any name of its gene. */
export async function resolveFilter(
  db: Database,
  annotationSetId: number | null,
  { names, exactLabels }: GeneFilter,
  rows: readonly ResolvedRow[],
): Promise<ResolvedFilter> {
  const matches =
    exactLabels || annotationSetId === null ? [] : await resolveGenes(db, annotationSetId, names, { anyCase: true });
  type Key = string | number;
  const keysOf = (texts: string[], match?: GeneMatch): Key[] =>
    exactLabels ? [texts[0]] : [...texts.map(identifierKey).filter(Boolean), ...(match?.gene ? [match.gene.id] : [])];
  const keysOfRow = (row: ResolvedRow): Key[] => keysOf([row.label, row.identifier], row);
  // The name of a gene stands for that gene alone, since the fly's Dl and dl differ only in case.
  const keysOfNames = names.map((name, index) => (matches[index]?.gene ? [matches[index].gene.id] : keysOf([name])));
  const wanted = new Set(keysOfNames.flat());
  const present = new Set(rows.flatMap(keysOfRow));
  return {
    accepts: (row) => keysOfRow(row).some((key) => wanted.has(key)),
    unmatched: names.filter((_, index) => !keysOfNames[index].some((key) => present.has(key))),
  };
}
