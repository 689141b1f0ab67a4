import { AnnotationIndex, followedRelations } from '../catalog/genes/AnnotationIndex.js';
import type { NamedGenes } from '../formats/write/writeGmt.js';
import type { AnnotationSet } from '../generated/prisma/client.js';
import type { Database } from '../store/Store.js';
import { type Download, geneSetsDownload } from './Download.js';

async function* termSets(db: Database, { id, ontologyId }: AnnotationSet): AsyncGenerator<NamedGenes> {
  const index = await AnnotationIndex.load(db, id, followedRelations(false));
  const genes = await db.gene.findMany({
    where: { annotationSetId: id },
    select: { id: true, symbol: true },
    orderBy: { symbol: 'asc' },
  });
  const terms = await db.term.findMany({ where: { ontologyId }, select: { id: true, name: true } });
  const nameOf = new Map(terms.map((term) => [term.id, term.name]));
  // A delete during those reads would have cut them short without an error.
  await db.annotationSet.findUniqueOrThrow({ where: { id }, select: { id: true } });
  for (const term of index.termsOf(genes.map((gene) => gene.id))) {
    const symbols = Array.from(term.genes, (gene) => genes[gene].symbol);
    yield { name: term.accession, description: nameOf.get(term.id)!, genes: symbols };
  }
}

/** Each term with the genes that an enrichment counts for it by default. */
export function annotationDownloads(annotationSet: AnnotationSet): Download[] {
  const sets = geneSetsDownload('Genes of each GO term', ({ db }) => Promise.resolve(termSets(db, annotationSet)));
  return [{ ...sets, computed: true }];
}
