import { indexes, indexOfEach, pick } from '../../base/collections.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import type { RowDescription } from '../../catalog/matrix/MatrixRow.js';
import type { Database } from '../../store/Store.js';
import { byFisherP, enrichTerms, type TestedSet, type TestSettings } from '../enrichment/enrichTerms.js';
import { selectListed } from '../enrichment/SelectedGenes.js';

export const BICLUSTER_TESTS: TestSettings = {
  algorithm: 'CLASSIC',
  minTermSize: 10,
  termThreshold: 0.05,
  termCorrection: 'BENJAMINI_HOCHBERG',
  groupingSimilarity: 0.7,
};

/** With the indexes of the bicluster's rows that the term holds. */
export type BiclusterTest = Omit<TestedSet, 'genes' | 'order'> & { rows: number[] };

/**
 * Fisher's test of each bicluster's genes against the matrix's; a gene counts once however many rows it has. All
 * terms enter the correction, but only those with p below the threshold are worth storing for every bicluster.
 */
export async function enrichBiclusters(
  db: Database,
  annotationSetId: number,
  rows: readonly RowDescription[],
  biclusters: readonly { genes: number[] }[],
): Promise<{ tests: BiclusterTest[][]; unannotated: number }> {
  const index = await AnnotationIndex.load(db, annotationSetId, followedRelations(false));
  const universe = [...new Set(rows.flatMap(({ gene }) => gene?.id ?? []))];
  const positions = indexOfEach<number | undefined>(universe);
  const terms = index.termsOf(universe);
  const cutoff = Math.log10(BICLUSTER_TESTS.termThreshold);
  const tests = biclusters.map((bicluster) => {
    const genePositions = pick(rows, bicluster.genes).map(({ gene }) => positions.get(gene?.id));
    const selection = selectListed(
      universe.length,
      genePositions.filter((gene) => gene !== undefined),
    );
    return enrichTerms(terms, selection, BICLUSTER_TESTS, ({ fisher }) => fisher.log10P < cutoff)
      .flatMap((aspect) => aspect.tests)
      .sort(byFisherP)
      .map(({ genes, order, ...test }) => {
        const held = new Set<number | undefined>(genes.filter((gene) => selection.selected[gene]));
        return { ...test, rows: indexes(genePositions.length).filter((row) => held.has(genePositions[row])) };
      });
  });
  return { tests, unannotated: rows.filter(({ gene }) => !gene || !index.isAnnotated(gene.id)).length };
}
