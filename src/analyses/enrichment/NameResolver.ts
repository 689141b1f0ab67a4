import { listed } from '../../base/wording.js';
import { refuseMisfit } from '../../catalog/genes/describeMisfit.js';
import { resolveGenes, resolveNames } from '../../catalog/genes/resolveGenes.js';
import type { IgnoredNames, IgnoredReason } from '../../generated/graphql.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';

/** Takes the names that a user pasted to genes, and keeps account of those that it could not use. */
export class NameResolver {
  readonly notes: string[] = [];
  private readonly ignoredNames = new Map<IgnoredReason, Set<string>>();

  constructor(
    private readonly db: Database,
    private readonly annotationSetId: number,
  ) {}

  /** Each gene's first item. */
  async resolve<Item extends { gene: string }>(items: readonly Item[]): Promise<Map<number, Item>> {
    const names = items.map((item) => item.gene);
    const matches = await resolveGenes(this.db, this.annotationSetId, names);
    const itemOfGene = new Map<number, Item>();
    matches.forEach(({ gene, candidates }, index) => {
      if (gene && !itemOfGene.has(gene.id)) itemOfGene.set(gene.id, items[index]);
      else this.ignore(gene ? 'DUPLICATE' : candidates.length > 0 ? 'AMBIGUOUS' : 'UNKNOWN', names[index]);
    });
    const repaired = names.filter((_, index) => matches[index].gene && matches[index].repaired);
    if (repaired.length > 0)
      this.notes.push(`Dates that a spreadsheet made of symbols were repaired: ${listed(repaired)}.`);
    return itemOfGene;
  }

  ignore(reason: IgnoredReason, name: string): void {
    this.ignoredNames.set(reason, (this.ignoredNames.get(reason) ?? new Set<string>()).add(name));
  }

  ignored(): IgnoredNames[] {
    return [...this.ignoredNames].map(([reason, names]) => ({ reason, names: [...names].sort() }));
  }
}

/** Refuses names that are mostly not genes of the annotation set. */
export async function checkNames(db: Database, annotationSet: AnnotationSet, names: readonly string[]): Promise<void> {
  refuseMisfit(annotationSet, await resolveNames(db, annotationSet.id, names), null);
}
