import type { LinkedTermFragment as Term } from '../../generated/operations.js';

export interface Outline {
  terms: Term[];
  /** An edge that is not direct passes over terms that are left out. */
  edges: { parent: string; child: string; direct: boolean }[];
}

/**
 * The top terms, and of their ancestors only those at which the paths of two or more meet. All the ancestors of a
 * dozen terms would be a hundred boxes.
 */
export function outlineGraph(top: (Term & { ancestors: Term[] })[]): Outline {
  const all = new Map(top.flatMap((term) => [term, ...term.ancestors]).map((term) => [term.accession, term]));
  const parentsOf = ({ parents }: Term): Term[] =>
    parents.flatMap(({ relation, term }) => (!relation.includes('REGULATES') && all.get(term.accession)) || []);

  const known = new Map<Term, Set<Term>>();
  function ancestorsOf(term: Term): Set<Term> {
    if (!known.has(term))
      known.set(term, new Set(parentsOf(term).flatMap((parent) => [parent, ...ancestorsOf(parent)])));
    return known.get(term)!;
  }

  const candidates = [...all.values()];
  const chosen = top.map(({ accession }) => all.get(accession)!);
  const covered = new Map(
    candidates.map((term) => [term, chosen.filter((one) => one === term || ancestorsOf(one).has(term)).length]),
  );
  const isMeeting = (term: Term): boolean =>
    candidates.every((other) => !ancestorsOf(other).has(term) || covered.get(other)! < covered.get(term)!);
  const terms = candidates.filter((term) => chosen.includes(term) || isMeeting(term));

  const edges = terms.flatMap((child) => {
    const above = terms.filter((term) => ancestorsOf(child).has(term));
    return above
      .filter((parent) => !above.some((between) => ancestorsOf(between).has(parent)))
      .map((parent) => ({
        parent: parent.accession,
        child: child.accession,
        direct: parentsOf(child).includes(parent),
      }));
  });
  return { terms, edges };
}
