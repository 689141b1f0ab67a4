import { indexes, indexOfEach, pick } from '../../base/collections.js';
import type { EvidenceFilter } from '../../generated/graphql.js';
import type { Aspect, Relation } from '../../generated/prisma/client.js';
import { genesByTerm } from '../../methods/enrichment/genesByTerm.js';
import { identityOf, keptReady } from '../../store/keptReady.js';
import { sql, type Sql } from '../../store/pagedList.js';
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

/** Two ids for each row, one after the other. As one value they come several times as fast as they do as rows. */
async function readPairs(db: Database, [first, second]: Sql[], from: Sql): Promise<Int32Array> {
  const [{ bytes }] = await db.$queryRaw<{ bytes: Uint8Array }[]>`
    SELECT coalesce(string_agg(int4send(${first}) || int4send(${second}), ''), '') AS bytes FROM ${from}`;
  const pairs = new Int32Array(bytes.length / 4);
  const view = Buffer.from(pairs.buffer);
  view.set(bytes);
  view.swap32();
  return pairs;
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
    const [terms, edges, annotations] = await Promise.all([
      db.$queryRaw<[{ terms: [number, string, Aspect][] }]>`
        SELECT coalesce(json_agg(json_build_array(id, accession, aspect) ORDER BY accession COLLATE "C"), '[]') AS terms
        FROM "Term" WHERE "ontologyId" = ${ontologyId}`.then(([all]) =>
        all.terms.map(([id, accession, aspect]) => ({ id, accession, aspect })),
      ),
      readPairs(
        db,
        [sql`r."childId"`, sql`r."parentId"`],
        sql`"TermRelation" r JOIN "Term" t ON t.id = r."childId"
            WHERE t."ontologyId" = ${ontologyId} AND r.relation::text = ANY(${relations})`,
      ),
      readPairs(
        db,
        [sql`a."geneId"`, sql`a."termId"`],
        sql`"Annotation" a JOIN "Gene" g ON g.id = a."geneId"
            WHERE g."annotationSetId" = ${annotationSetId} AND ${countedAnnotation(evidence)}`,
      ),
    ]);

    const indexOfTerm = indexOfEach(terms.map((term) => term.id));
    const parentsOfTerm = terms.map((): number[] => []);
    for (let at = 0; at < edges.length; at += 2) {
      const [child, parent] = [indexOfTerm.get(edges[at])!, indexOfTerm.get(edges[at + 1])!];
      if (terms[child].aspect === terms[parent].aspect) parentsOfTerm[child].push(parent);
    }
    const termsOfGene = new Map<number, number[]>();
    for (let at = 0; at < annotations.length; at += 2) {
      if (!termsOfGene.has(annotations[at])) termsOfGene.set(annotations[at], []);
      termsOfGene.get(annotations[at])!.push(indexOfTerm.get(annotations[at + 1])!);
    }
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
    // Genes without annotations at the end of the list change nothing.
    const asked = geneIds.slice(0, geneIds.findLastIndex((id) => this.isAnnotated(id)) + 1);
    const isKnown =
      this.last?.geneIds.length === asked.length && this.last.geneIds.every((id, gene) => id === asked[gene]);
    if (!isKnown) this.last = { geneIds: asked, terms: this.propagate(asked) };
    return this.last!.terms;
  }

  private propagate(geneIds: readonly number[]): TermGenes[] {
    const direct = geneIds.map((id) => this.termsOfGene.get(id) ?? []);
    const members = genesByTerm(direct, this.parentsOfTerm);
    return indexes(members.length)
      .filter((index) => members[index].length > 0)
      .map((index) => {
        const { id, accession, aspect } = this.terms[index];
        return { id, accession, aspect, genes: members[index], parents: pick(this.terms, this.parentsOfTerm[index]) };
      });
  }
}
