import { TermFollower } from '../../catalog/import/TermFollower.js';
import type { Database } from '../../store/Store.js';

/** A term of one release, and what stands for it in another. */
export interface TermFate {
  /** Null for a term that only the later has. */
  beforeId: number | null;
  /** The same term, or else its successor; null without one. */
  afterId: number | null;
  /** Null for a term that both have. */
  fate: 'MERGED' | 'OBSOLETED' | 'REMOVED' | 'NEW' | null;
}

/** Every term that is live in either release. */
export async function followTerms(
  db: Database,
  beforeOntologyId: number,
  afterOntologyId: number,
): Promise<TermFate[]> {
  const termsOf = (ontologyId: number): Promise<{ id: number; accession: string; obsolete: boolean }[]> =>
    db.$queryRaw`SELECT id, accession, obsolete FROM "Term" WHERE "ontologyId" = ${ontologyId} ORDER BY id`;
  const before = (await termsOf(beforeOntologyId)).filter(({ obsolete }) => !obsolete);
  const after = await termsOf(afterOntologyId);
  const [wasLive, isListed] = [before, after].map((terms) => new Set(terms.map(({ accession }) => accession)));
  const follower = await TermFollower.load(db, afterOntologyId);
  const followed = before.map(({ id, accession }): TermFate => {
    const successor = follower.follow(accession).at(0);
    const ids = { beforeId: id, afterId: successor?.id ?? null };
    if (successor?.accession === accession) return { ...ids, fate: null };
    if (successor && (!isListed.has(accession) || successor.alternativeIds.includes(accession)))
      return { ...ids, fate: 'MERGED' };
    return { ...ids, fate: isListed.has(accession) ? 'OBSOLETED' : 'REMOVED' };
  });
  const added = after.filter(({ accession, obsolete }) => !obsolete && !wasLive.has(accession));
  return [...followed, ...added.map(({ id }): TermFate => ({ beforeId: null, afterId: id, fate: 'NEW' }))];
}
