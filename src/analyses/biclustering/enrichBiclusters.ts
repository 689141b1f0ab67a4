import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import type { MatrixRow } from '../../catalog/matrix/mergeRows.js';
import { indexOfEach, pick } from '../../collections.js';
import type { Database } from '../../store/Store.js';
import { type EnrichedTerms, enrichTerms, selectListed } from '../enrichment/enrichTerms.js';

const SETTINGS = { minTermSize: 10, termThreshold: 0.05, termCorrection: 'BENJAMINI_HOCHBERG' } as const;

/**
 * Fisher's test of each bicluster's genes against the matrix's; a gene counts once however many rows it has. All
 * terms enter the correction, but only those with p below the threshold are worth storing for every bicluster.
 */
export async function enrichBiclusters(
  db: Database,
  annotationSetId: number,
  rows: readonly MatrixRow[],
  biclusters: readonly { genes: number[] }[],
): Promise<{ tests: EnrichedTerms['tests'][]; unannotated: number }> {
  const index = await AnnotationIndex.load(db, annotationSetId, followedRelations(false));
  const geneIdsOf = (some: readonly MatrixRow[]): number[] => some.flatMap(({ gene }) => gene?.id ?? []);
  const universe = [...new Set(geneIdsOf(rows))];
  const positions = indexOfEach(universe);
  const terms = index.termsOf(universe);
  const tests = biclusters.map(({ genes }) => {
    const own = geneIdsOf(pick(rows, genes)).map((id) => positions.get(id)!);
    const all = enrichTerms(terms, selectListed(universe.length, own), SETTINGS).tests;
    return all.filter((test) => test.fisherLog10P < Math.log10(SETTINGS.termThreshold));
  });
  return { tests, unannotated: rows.filter(({ gene }) => !gene || !index.isAnnotated(gene.id)).length };
}
