import { useFreshAnswer } from '../api/useAnswer.js';
import { CatalogDocument, type CatalogQuery } from '../generated/operations.js';

export function useCatalog(): CatalogQuery {
  return useFreshAnswer(CatalogDocument, {});
}

/** The older GO release first, by the date in its version. */
export function byRelease(...releases: { version: string | null }[]): number {
  const [first, second] = releases.map(({ version }) => /\d{4}-\d\d-\d\d/.exec(version ?? '')?.[0] ?? '');
  return first.localeCompare(second);
}

/** The annotation sets by their GO release, and then by their import. */
export function oldestFirst({ annotationSets }: CatalogQuery): CatalogQuery['annotationSets'] {
  return annotationSets.toSorted((a, b) => byRelease(a.ontology, b.ontology) || a.createdAt.localeCompare(b.createdAt));
}

/** The annotation set to offer first. */
export function usualAnnotations(catalog: CatalogQuery): string | undefined {
  return oldestFirst(catalog).at(-1)?.name;
}
