import { counted, listed } from '../../base/wording.js';
import type { Term } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';

const FIELDS = { id: true, accession: true, alternativeIds: true, obsolete: true, replacedBy: true } as const;
export type FollowedTerm = Pick<Term, keyof typeof FIELDS>;

const OUTCOMES = {
  alternative: 'named an alternative id and went to its term',
  replaced: 'named an obsolete term and went to its replacement',
  obsolete: 'left out for naming an obsolete term without a replacement',
  unknown: 'left out for naming a term that the ontology lacks',
};
type Outcome = keyof typeof OUTCOMES;

/** Takes the accession in an annotation to the live terms of a release, and keeps count of the detours. */
export class TermFollower {
  private readonly detours = new Map<Outcome, string[]>();

  private constructor(private readonly terms: Map<string, FollowedTerm>) {}

  static async load(db: Database, ontologyId: number): Promise<TermFollower> {
    const terms = await db.term.findMany({ where: { ontologyId }, select: FIELDS });
    const byAccession = new Map(terms.map((term) => [term.accession, term]));
    for (const term of terms) {
      // Some releases list a merged id both as an obsolete term and as its successor's alternative.
      for (const id of term.alternativeIds) if (byAccession.get(id)?.obsolete ?? true) byAccession.set(id, term);
    }
    return new TermFollower(byAccession);
  }

  follow(accession: string): FollowedTerm[] {
    const term = this.terms.get(accession);
    const live = this.liveTerms(accession, []);
    if (!term) this.record('unknown', accession);
    else if (term.obsolete) this.record(live.length > 0 ? 'replaced' : 'obsolete', accession);
    else if (term.accession !== accession) this.record('alternative', accession);
    return live;
  }

  notes(): string[] {
    return [...this.detours].map(
      ([outcome, accessions]) =>
        `${counted(accessions.length, 'annotation')} ${OUTCOMES[outcome]}: ${listed([...new Set(accessions)], 5)}.`,
    );
  }

  private liveTerms(accession: string, visited: string[]): FollowedTerm[] {
    const term = this.terms.get(accession);
    if (!term || visited.includes(accession)) return [];
    return term.obsolete ? term.replacedBy.flatMap((next) => this.liveTerms(next, [...visited, accession])) : [term];
  }

  private record(outcome: Outcome, accession: string): void {
    if (!this.detours.has(outcome)) this.detours.set(outcome, []);
    this.detours.get(outcome)!.push(accession);
  }
}
