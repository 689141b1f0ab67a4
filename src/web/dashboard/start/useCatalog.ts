import { useFreshAnswer } from '../api/useAnswer.js';
import { CatalogDocument, type CatalogQuery } from '../generated/operations.js';

export function useCatalog(): CatalogQuery {
  return useFreshAnswer(CatalogDocument, {});
}

/** The annotation set to offer first: the one imported last. */
export function usualAnnotations({ annotationSets }: CatalogQuery): string | undefined {
  return annotationSets.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).at(-1)?.name;
}
