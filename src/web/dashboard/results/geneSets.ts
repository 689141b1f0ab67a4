import { runAddress } from '../addresses.js';
import { ASPECT_NAMES } from '../figures/palette.js';
import type { NamedSetFragment, SubsetKind } from '../generated/operations.js';

export const SUBSET_NAMES: Record<SubsetKind, string> = {
  ...ASPECT_NAMES,
  UNION: 'Union',
  INTERSECTION: 'Intersection',
  ALL_GENES: 'All genes',
};

export function setName(set: NamedSetFragment): string {
  if ('accuracy' in set) return 'Panel';
  if ('kind' in set) return `Subset: ${SUBSET_NAMES[set.kind].toLowerCase()}`;
  return 'geneClass' in set ? `${set.geneClass.term.name} (${set.number})` : `Bicluster ${set.number}`;
}

/** Where the view of its run shows it. */
export function setAddress(set: NamedSetFragment & { run: { id: string } }): string {
  if ('accuracy' in set) return runAddress(set.run.id, { view: 'panel' });
  if ('kind' in set) return runAddress(set.run.id, { view: 'forests', subset: set.kind });
  if ('geneClass' in set) return runAddress(set.run.id, { term: set.geneClass.term.accession, subclass: set.id });
  return runAddress(set.run.id, { bicluster: String(set.number) });
}
