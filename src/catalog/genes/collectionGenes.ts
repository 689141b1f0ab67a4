import { indexOfEach } from '../../base/collections.js';
import type { Database } from '../../store/Store.js';
import { resolveGenes } from './resolveGenes.js';

export interface SetGenes {
  id: number;
  /** Ascending indexes into the list of genes that was asked about. */
  genes: Int32Array;
}

/** Which of these genes each set of a collection holds. */
export async function collectionGenes(
  db: Database,
  { collectionId, annotationSetId }: { collectionId: number; annotationSetId: number },
  geneIds: readonly number[],
): Promise<(SetGenes & { name: string })[]> {
  const sets = await db.collectionSet.findMany({ where: { collectionId }, orderBy: { id: 'asc' } });
  const names = [...new Set(sets.flatMap((set) => set.genes))];
  const indexOfGene = indexOfEach<number | undefined>(geneIds);
  const matches = await resolveGenes(db, annotationSetId, names);
  const indexOfName = new Map(names.map((name, index) => [name, indexOfGene.get(matches[index].gene?.id)]));
  return sets.map(({ id, name: setName, genes }) => ({
    id,
    name: setName,
    genes: Int32Array.from(new Set(genes.flatMap((name) => indexOfName.get(name) ?? []))).sort(),
  }));
}
