import { groupBy, indexes, pick } from '../../base/collections.js';
import type { ImportedScore } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { resolveGenes } from './resolveGenes.js';

/** Where the database function `name_parts` cuts a row's name for its index. */
const SEPARATORS = /[ |;/._-]/;
/** A spreadsheet turns SEPT2 into 2-Sep, of which only the month is left to look for. */
const DATE_LIKE = /^(feb|mar|apr|sep|oct|nov|dec)[a-z]*\d\d?$/;

export interface GeneRow {
  datasetId: number;
  label: string;
  identifier: string;
}

/** Parts of which every name that holds this key has at least one. */
function partsToLookFor(key: string): string[] {
  const longest = key.split(SEPARATORS).reduce((best, part) => (part.length > best.length ? part : best));
  return [longest, ...(DATE_LIKE.exec(key)?.slice(1) ?? [])];
}

/** An index offers the rows whose names have a part of one of the genes' identifiers, and only those are resolved. */
async function findNamed<Row extends { identifier: string }>(
  db: Database,
  { annotationSetId, geneIds }: { annotationSetId: number; geneIds: number[] },
  offer: (parts: string[]) => Promise<Row[]>,
): Promise<Row[][]> {
  const identifiers = await db.geneIdentifier.findMany({ where: { geneId: { in: geneIds } } });
  const rows = await offer([...new Set(identifiers.flatMap(({ key }) => partsToLookFor(key)))].filter(Boolean));
  const matches = await resolveGenes(
    db,
    annotationSetId,
    rows.map(({ identifier }) => identifier),
  );
  const rowsOfGene = groupBy(indexes(rows.length), (row) => matches[row].gene?.id);
  return geneIds.map((geneId) => pick(rows, rowsOfGene.get(geneId) ?? []));
}

/** The rows of all datasets that an analysis would take for each of these genes of one annotation set. */
export function findGeneRows(db: Database, annotationSetId: number, geneIds: number[]): Promise<GeneRow[][]> {
  return findNamed<GeneRow>(
    db,
    { annotationSetId, geneIds },
    (parts) => db.$queryRaw`
    SELECT DISTINCT r."datasetId", r.label,
           CASE WHEN d."probeMapDigest" IS NULL THEN r.label ELSE array_to_string(r.identifiers, ' /// ') END AS identifier
    FROM "DatasetRow" r JOIN "Dataset" d ON d.id = r."datasetId"
    WHERE name_parts(r.label, r.identifiers) && ${parts}::text[]`,
  );
}

/** The same for the lines of imported results. */
export function findGeneScores(db: Database, annotationSetId: number, geneIds: number[]): Promise<ImportedScore[][]> {
  return findNamed<ImportedScore & { identifier: string }>(
    db,
    { annotationSetId, geneIds },
    (parts) => db.$queryRaw`
    SELECT *, label AS identifier FROM "ImportedScore" WHERE name_parts(label, '{}') && ${parts}::text[]
    ORDER BY "resultsId" DESC, position`,
  );
}
