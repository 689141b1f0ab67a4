import { groupBy } from '../../base/collections.js';
import type { Database } from '../../store/Store.js';
import { resolveGenes } from './resolveGenes.js';

/** Where the database function `name_parts` cuts a row's name for its index. */
const SEPARATORS = /[ |;/._-]/;
/** A spreadsheet turns SEPT2 into 2-Sep, of which only the month is left to look for. */
const DATE_LIKE = /^(feb|mar|apr|sep|oct|nov|dec)[a-z]*\d\d?$/;

export interface GeneRow {
  geneId: number;
  datasetId: number;
  label: string;
}

/** Parts of which every name that holds this key has at least one. */
function partsToLookFor(key: string): string[] {
  const longest = key.split(SEPARATORS).reduce((best, part) => (part.length > best.length ? part : best));
  return [longest, ...(DATE_LIKE.exec(key)?.slice(1) ?? [])];
}

/**
 * The rows of all datasets that an analysis would take for these genes of one annotation set. An index offers the rows
 * whose names have a part of one of the genes' identifiers, and only those are resolved.
 */
export async function findGeneRows(db: Database, annotationSetId: number, geneIds: number[]): Promise<GeneRow[][]> {
  const identifiers = await db.geneIdentifier.findMany({ where: { geneId: { in: geneIds } } });
  const parts = [...new Set(identifiers.flatMap(({ key }) => partsToLookFor(key)))].filter(Boolean);
  const candidates = await db.$queryRaw<{ datasetId: number; label: string; identifier: string }[]>`
    SELECT DISTINCT r."datasetId", r.label,
           CASE WHEN d."probeMapDigest" IS NULL THEN r.label ELSE array_to_string(r.identifiers, ' /// ') END AS identifier
    FROM "DatasetRow" r JOIN "Dataset" d ON d.id = r."datasetId"
    WHERE name_parts(r.label, r.identifiers) && ${parts}::text[]`;
  const matches = await resolveGenes(
    db,
    annotationSetId,
    candidates.map(({ identifier }) => identifier),
  );
  const rows = candidates.flatMap(({ datasetId, label }, index) => {
    const { gene } = matches[index];
    return gene ? { geneId: gene.id, datasetId, label } : [];
  });
  const rowsOfGene = groupBy(rows, ({ geneId }) => geneId);
  return geneIds.map((geneId) => rowsOfGene.get(geneId) ?? []);
}
