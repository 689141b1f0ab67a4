import { runAddress } from '../addresses.js';
import { SUBSET_NAMES } from '../analyses/geneSelection/subsets.js';
import type { NamedSetFragment } from '../generated/operations.js';

export function setName(set: NamedSetFragment): string {
  if ('kind' in set) return `Subset: ${SUBSET_NAMES[set.kind].toLowerCase()}`;
  return 'geneClass' in set ? `${set.geneClass.term.name} (${set.number})` : `Bicluster ${set.number}`;
}

/** Where the view of its run shows it. */
export function setAddress(set: NamedSetFragment & { run: { id: string } }): string {
  if ('kind' in set) return runAddress(set.run.id, { view: 'forests', subset: set.kind });
  if ('geneClass' in set) return runAddress(set.run.id, { term: set.geneClass.term.accession, subclass: set.id });
  return runAddress(set.run.id, { bicluster: String(set.number) });
}
