import { indexOfEach } from '../../base/collections.js';
import { publicId } from '../../base/publicIds.js';
import { Prisma } from '../../generated/prisma/client.js';
import type { SignedSet } from '../../methods/shifts/scoreSets.js';
import { type Database, fromJson } from '../../store/Store.js';
import { AnnotationIndex, followedRelations } from '../genes/AnnotationIndex.js';
import { collectionGenes } from '../genes/collectionGenes.js';
import type { MatrixPlan, ScoresPlan } from './MatrixPlan.js';
import { resolveRows } from './resolveRows.js';

export interface LabelledSet extends SignedSet {
  label: string;
}

/** Gives the sets over a list of genes, by their ids. */
export type SetsOver = (geneIds: number[]) => Promise<LabelledSet[]> | LabelledSet[];

async function loadFound(
  db: Database,
  { runId, table, idKind, position: only }: ScoresPlan['sets'] & { kind: 'FOUND' },
  annotationSetId: number,
): Promise<SetsOver> {
  const { plan } = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { plan: true } });
  const rows = await resolveRows(db, { ...fromJson<{ matrix: MatrixPlan }>(plan).matrix, annotationSetId });
  const geneOf = new Map(rows.map(({ label, gene }) => [label, gene?.id]));
  const labels = await db.$queryRaw<{ label: string }[]>`
    SELECT labels[1] AS label FROM "ResultRow" WHERE "runId" = ${runId} ORDER BY position`;
  const sets = await db.$queryRaw<{ position: number; rows: number[]; inverted: boolean[] | null }[]>`
    SELECT position, s.rows, to_jsonb(found) -> 'inverted' AS inverted
    FROM "GeneSet" s JOIN "${Prisma.raw(table)}" found USING ("runId", position)
    WHERE "runId" = ${runId} AND position = coalesce(${only}, position) ORDER BY position`;
  return (geneIds) => {
    const indexOfGene = indexOfEach<number | undefined>(geneIds);
    return sets.map(({ position, rows: members, inverted }) => {
      const signs = new Map<number, boolean>();
      members.forEach((row, member) => {
        const gene = indexOfGene.get(geneOf.get(labels[row].label));
        if (gene !== undefined && !signs.has(gene)) signs.set(gene, inverted?.[member] ?? false);
      });
      return { label: publicId(idKind, runId, position), genes: [...signs.keys()], inverted: [...signs.values()] };
    });
  };
}

/** The sets that a matrix of scores may have as rows, whatever their size. */
export async function loadScoredSets(
  db: Database,
  { sets, genes: { annotationSetId } }: ScoresPlan,
): Promise<SetsOver> {
  if (sets.kind === 'FOUND') return loadFound(db, sets, annotationSetId);
  if (sets.kind === 'COLLECTION') {
    return async (geneIds) =>
      (await collectionGenes(db, { ...sets, annotationSetId }, geneIds)).map(({ name, genes }) => ({
        label: name,
        genes,
      }));
  }
  const index = await AnnotationIndex.load(db, annotationSetId, followedRelations(false));
  return (geneIds) =>
    index
      .termsOf(geneIds)
      .filter(({ aspect }) => aspect === (sets.aspect ?? aspect))
      .map(({ accession, genes }) => ({ label: accession, genes }));
}
