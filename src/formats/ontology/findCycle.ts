import type { OboTerm } from './OboTerm.js';

/** The accessions round a cycle of is_a and part_of links, the first repeated at the end; null if there is none. */
export function findCycle(terms: ReadonlyMap<string, OboTerm>): string[] | null {
  const states = new Map<string, 'onPath' | 'done'>();
  // A stack of its own, because a chain of terms can be deeper than the call stack.
  const path: { accession: string; next: number }[] = [];
  const enter = (accession: string): void => {
    states.set(accession, 'onPath');
    path.push({ accession, next: 0 });
  };
  for (const start of terms.keys()) {
    if (!states.has(start)) enter(start);
    while (path.length > 0) {
      const step = path.at(-1)!;
      const parent = terms.get(step.accession)!.parents.at(step.next++);
      if (!parent) {
        states.set(step.accession, 'done');
        path.pop();
      } else if (parent.relation === 'IS_A' || parent.relation === 'PART_OF') {
        if (states.get(parent.accession) === 'onPath') {
          const accessions = path.map(({ accession }) => accession);
          return [...accessions.slice(accessions.indexOf(parent.accession)), parent.accession];
        }
        if (!states.has(parent.accession)) enter(parent.accession);
      }
    }
  }
  return null;
}
