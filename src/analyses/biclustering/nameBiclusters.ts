import { inProse, quote } from '../../base/wording.js';
import type { Database } from '../../store/Store.js';
import type { DescribedAssociation } from './describeAssociations.js';
import type { BiclusterTest } from './enrichBiclusters.js';

/** A term that holds more of the annotated genes, such as "nucleus", says little. */
const WIDEST_TELLING_SHARE = 0.1;
/** A name is quoted without its p-value, so it takes only an association that is beyond doubt. */
const NAMING_Q = 0.01;

export interface Naming {
  name: string | null;
  leadingTermId: number | null;
  warning: string | null;
}

function leadingTermOf(tests: readonly BiclusterTest[]): number | null {
  const retained = tests.filter((test) => test.retained);
  const telling = retained.find((test) => test.annotatedCount <= WIDEST_TELLING_SHARE * test.universeSize);
  return (telling ?? retained.at(0))?.termId ?? null;
}

function warningOf(associations: readonly DescribedAssociation[]): string | null {
  const batches = associations.filter(({ isBatch }) => isBatch).map(({ attribute }) => quote(attribute));
  if (batches.length === 0) return null;
  const [clearest] = associations;
  return clearest.isBatch
    ? `It goes most clearly with ${quote(clearest.attribute)}, so it may come from how the samples were processed.`
    : `It also goes with ${inProse(batches)}, so check that ${quote(clearest.attribute)} and the batches are not confounded.`;
}

/** Names each bicluster by its clearest association and its leading term. `tests` is null without annotations. */
export async function nameBiclusters(
  db: Database,
  associations: readonly DescribedAssociation[][],
  tests: readonly BiclusterTest[][] | null,
): Promise<Naming[]> {
  const leading = associations.map((_, position) => leadingTermOf(tests?.[position] ?? []));
  const where = { id: { in: leading.filter((id) => id !== null) } };
  const terms = await db.term.findMany({ where, select: { id: true, name: true } });
  const nameOf = new Map<number | null, string>(terms.map(({ id, name }) => [id, name]));
  return associations.map((own, position) => ({
    name:
      [own.find(({ adjusted }) => adjusted < NAMING_Q)?.description, nameOf.get(leading[position])]
        .filter(Boolean)
        .join('; ') || null,
    leadingTermId: leading[position],
    warning: warningOf(own),
  }));
}
