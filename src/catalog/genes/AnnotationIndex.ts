import { isDeepStrictEqual } from 'node:util';
import { indexOfEach, pick } from '../../base/collections.js';
import type { EvidenceFilter } from '../../generated/graphql.js';
import type { Aspect, Relation } from '../../generated/prisma/client.js';
import { genesByTerm } from '../../methods/enrichment/genesByTerm.js';
import { identityOf, keptReady } from '../../store/keptReady.js';
import type { Database } from '../../store/Store.js';
import { countedAnnotation } from './evidence.js';

export function followedRelations(includeRegulates: boolean): Relation[] {
  const regulates: Relation[] = ['REGULATES', 'POSITIVELY_REGULATES', 'NEGATIVELY_REGULATES'];
  return ['IS_A', 'PART_OF', ...(includeRegulates ? regulates : [])];
}

/** In memory, with its edges or annotations and its share of the last propagation. */
const BYTES = { term: 350, gene: 600 };

interface IndexedTerm {
  id: number;
  accession: string;
  aspect: Aspect;
}

export interface TermGenes extends IndexedTerm {
  /** Ascending indexes into the list of genes that was asked about. */
  genes: Int32Array;
  /** The terms that its genes were propagated to. */
  parents: IndexedTerm[];
}

/** An annotation set and the part of its ontology's graph to propagate along, in memory. */
export class AnnotationIndex {
  /** Another threshold or another list asks about the same genes again. */
  private last?: { geneIds: readonly number[]; terms: readonly TermGenes[] };

  private constructor(
    private readonly terms: IndexedTerm[],
    private readonly parentsOfTerm: number[][],
    private readonly termsOfGene: Map<number, number[]>,
  ) {}

  /** With no relations, annotations stay direct. Propagation never crosses from one aspect to another. */
  static async load(
    db: Database,
    annotationSetId: number,
    relations: Relation[],
    evidence?: EvidenceFilter | null,
  ): Promise<AnnotationIndex> {
    const set = await db.annotationSet.findUniqueOrThrow({
      where: { id: annotationSetId },
      select: { id: true, createdAt: true, ontologyId: true },
    });
    return keptReady(
      ['annotations', identityOf(set), relations, evidence ?? null],
      () => AnnotationIndex.read(db, set, relations, evidence),
      ({ terms, termsOfGene }) => BYTES.term * terms.length + BYTES.gene * termsOfGene.size,
    );
  }

  private static async read(
    db: Database,
    { id: annotationSetId, ontologyId }: { id: number; ontologyId: number },
    relations: Relation[],
    evidence?: EvidenceFilter | null,
  ): Promise<AnnotationIndex> {
    const terms = await db.$queryRaw<IndexedTerm[]>`
      SELECT id, accession, aspect FROM "Term" WHERE "ontologyId" = ${ontologyId} ORDER BY accession COLLATE "C"`;
    const edges = await db.$queryRaw<{ childId: number; parentId: number }[]>`
      SELECT r."childId", r."parentId" FROM "TermRelation" r JOIN "Term" t ON t.id = r."childId"
      WHERE t."ontologyId" = ${ontologyId} AND r.relation::text = ANY(${relations})`;
    const genes = await db.$queryRaw<{ geneId: number; termIds: number[] }[]>`
      SELECT a."geneId", array_agg(DISTINCT a."termId") AS "termIds"
      FROM "Annotation" a JOIN "Gene" g ON g.id = a."geneId"
      WHERE g."annotationSetId" = ${annotationSetId} AND ${countedAnnotation(evidence)}
      GROUP BY a."geneId"`;

    const indexOfTerm = indexOfEach(terms.map((term) => term.id));
    const parentsOfTerm = terms.map((): number[] => []);
    for (const edge of edges) {
      const [child, parent] = [indexOfTerm.get(edge.childId)!, indexOfTerm.get(edge.parentId)!];
      if (terms[child].aspect === terms[parent].aspect) parentsOfTerm[child].push(parent);
    }
    const termsOfGene = new Map(genes.map((gene) => [gene.geneId, gene.termIds.map((id) => indexOfTerm.get(id)!)]));
    return new AnnotationIndex(terms, parentsOfTerm, termsOfGene);
  }

  annotatedGeneIds(): number[] {
    return [...this.termsOfGene.keys()];
  }

  isAnnotated(geneId: number): boolean {
    return this.termsOfGene.has(geneId);
  }

  /** The terms that hold any of these genes, in order of accession. */
  termsOf(geneIds: readonly number[]): readonly TermGenes[] {
    if (!isDeepStrictEqual(this.last?.geneIds, geneIds))
      this.last = { geneIds: [...geneIds], terms: this.propagate(geneIds) };
    return this.last!.terms;
  }

  private propagate(geneIds: readonly number[]): TermGenes[] {
    const direct = geneIds.map((id) => this.termsOfGene.get(id) ?? []);
    return genesByTerm(direct, this.parentsOfTerm).flatMap((genes, index) =>
      genes.length > 0
        ? [Object.assign({ genes, parents: pick(this.terms, this.parentsOfTerm[index]) }, this.terms[index])]
        : [],
    );
  }
}
