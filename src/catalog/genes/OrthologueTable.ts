import { groupBy } from '../../base/collections.js';
import { IdentifierKind } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { type FoundGene, type GeneMatch, matchLabels, resolveGenes } from './resolveGenes.js';

/** A gene of the organism that is carried over. */
export interface CarriedGene {
  accession: string;
  symbol: string;
  identifiers: [key: string, kind: IdentifierKind][];
  /** Each with its names, the surest first. The taxon is null where the file did not say. */
  orthologues: { taxon: number | null; names: string[] }[];
}

/** One organism's genes by any of their names, in memory, and the way from them to another's. */
export class OrthologueTable {
  private readonly genesByKey: Map<string, FoundGene[]>;

  constructor(private readonly genes: readonly CarriedGene[]) {
    const found = genes.flatMap(({ accession, symbol, identifiers }, id) =>
      identifiers.map(([key, kind]) => ({ id, accession, symbol, key, kind, taxon: 0, synonyms: [] })),
    );
    const kinds = Object.values(IdentifierKind);
    this.genesByKey = groupBy(
      found.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)),
      ({ key }) => key,
    );
  }

  static async load(db: Database, orthologuesId: number): Promise<OrthologueTable> {
    const { genes } = await db.orthologueGenes.findUniqueOrThrow({ where: { orthologuesId } });
    return new OrthologueTable(JSON.parse(genes) as CarriedGene[]);
  }

  /** In the table's own organism. A gene's id is its index. */
  match(labels: readonly string[]): Promise<GeneMatch[]> {
    return matchLabels(labels, (keys) => keys.flatMap((key) => this.genesByKey.get(key) ?? []));
  }

  /** Resolves labels in their own organism, and carries those with a one-to-one orthologue to the annotation set's genes. */
  async carry(db: Database, annotationSetId: number, labels: readonly string[]): Promise<GeneMatch[]> {
    const { taxon } = await db.annotationSet.findUniqueOrThrow({ where: { id: annotationSetId } });
    const orthologuesOf = this.genes.map(({ orthologues }) =>
      orthologues.filter((other) => (other.taxon ?? taxon) === taxon),
    );
    const partnersOf = groupBy(orthologuesOf.flat(), ({ names }) => names[0]);
    const matches = await this.match(labels);
    const names = [...new Set(matches.flatMap(({ gene }) => (gene && orthologuesOf[gene.id][0]?.names) ?? []))];
    const resolved = await resolveGenes(db, annotationSetId, names);
    const matchOf = new Map(names.map((name, index) => [name, resolved[index]]));
    const reached = new Map<number, GeneMatch | undefined>();
    for (const { gene } of matches) {
      if (gene)
        reached.set(
          gene.id,
          orthologuesOf[gene.id][0]?.names.map((name) => matchOf.get(name)!).find((match) => match.gene),
        );
    }
    const arrivals = groupBy(reached.values(), (match) => match?.gene!.id);

    return matches.map(({ gene, candidates, repaired }): GeneMatch => {
      if (!gene) return { gene, candidates, repaired };
      const [orthologues, match] = [orthologuesOf[gene.id], reached.get(gene.id)];
      const isOneToOne =
        orthologues.length <= 1 &&
        orthologues.every((other) => partnersOf.get(other.names[0])!.length === 1) &&
        (!match || arrivals.get(match.gene!.id)!.length === 1);
      if (isOneToOne && match) return { ...match, repaired, carried: true };
      return { gene: null, candidates: [], repaired, carried: isOneToOne ? 'NO_ORTHOLOGUE' : 'SEVERAL_ORTHOLOGUES' };
    });
  }
}
