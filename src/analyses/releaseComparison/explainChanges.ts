import { groupBy, indexOfEach } from '../../base/collections.js';
import type { TermChangeReason } from '../../generated/graphql.js';
import type { TermChange } from '../../generated/prisma/client.js';
import type { TermFate } from './followTerms.js';
import type { Release, ReleaseGene, ReleaseTest } from './loadRelease.js';

const ROUNDING = 1e-9;

export type ExplainedChange = Omit<TermChange, 'runId' | 'position' | 'reasons'> & { reasons: TermChangeReason[] };

/** For each of these genes, its index among the others. Sets that number their genes differently meet by symbol. */
export function pairGenes(genes: readonly ReleaseGene[], others: readonly ReleaseGene[]): (number | undefined)[] {
  const [ours, theirs] = [genes, others].map((side) => new Set(side.map(({ namespace }) => namespace)));
  const comparable = [...ours].some((namespace) => theirs.has(namespace));
  const identify = ({ namespace, accession, symbol }: ReleaseGene): string =>
    comparable ? `${namespace}:${accession}` : symbol.toLowerCase();
  const indexOf = indexOfEach(others.map(identify));
  return genes.map((gene) => indexOf.get(identify(gene)));
}

interface Side extends Release {
  counterparts: (number | undefined)[];
}

/** The genes that a term has on one side only, the selected ones first. */
function onlyIn(
  side: Side,
  termId: number | null,
  other: Side,
  otherTermId: number | null,
): { ids: number[]; selected: number } {
  const shared = new Set<number | undefined>(other.members.get(otherTermId!));
  const genes = [...(side.members.get(termId!) ?? [])]
    .filter((gene) => !shared.has(side.counterparts[gene]))
    .map((gene) => side.genes[gene])
    .sort((first, second) => Number(second.selected) - Number(first.selected));
  return { ids: genes.map(({ id }) => id), selected: genes.filter(({ selected }) => selected).length };
}

function areEqual(first: ReleaseTest | undefined, second: ReleaseTest | undefined): boolean {
  if (!first || !second || first.retained !== second.retained) return false;
  return (['fisherLog10P', 'fisherAdjusted', 'ksLog10P', 'matchedLog10P'] as const).every(
    (field) => Math.abs((first[field] ?? 0) - (second[field] ?? 0)) <= ROUNDING * Math.abs(first[field] ?? 0),
  );
}

function outcomeOf(before = false, after = false): TermChange['outcome'] {
  if (before) return after ? 'KEPT' : 'LOST';
  return after ? 'GAINED' : 'NEITHER';
}

/** Every term that either enrichment tested: first those retained by only one, and then by how far their p moved. */
export function explainChanges(earlier: Release, later: Release, fates: readonly TermFate[]): ExplainedChange[] {
  const before = { ...earlier, counterparts: pairGenes(earlier.genes, later.genes) };
  const after = { ...later, counterparts: pairGenes(later.genes, earlier.genes) };
  const isEnded = ({ fate }: TermFate): boolean => fate !== null && fate !== 'NEW';
  const absorbedBy = groupBy(fates.filter(isEnded), ({ afterId }) => afterId);

  const changes = fates.flatMap((term): ExplainedChange | [] => {
    const { beforeId, afterId, fate } = term;
    const [was, is] = [before.tests.get(beforeId!), after.tests.get(afterId!)];
    if (!was && (!is || isEnded(term))) return [];
    const [gained, lost] = [onlyIn(after, afterId, before, beforeId), onlyIn(before, beforeId, after, afterId)];
    const absorbed = isEnded(term) ? [] : (absorbedBy.get(afterId) ?? []).map((ended) => ended.beforeId!);
    const inBoth = beforeId !== null && afterId !== null;
    const reasons = [
      fate,
      absorbed.length > 0 && 'ABSORBED',
      inBoth && gained.ids.length > 0 && 'GENES_GAINED',
      inBoth && lost.ids.length > 0 && 'GENES_LOST',
    ].filter(Boolean) as TermChangeReason[];
    return {
      termId: (beforeId ?? afterId)!,
      successorId: isEnded(term) ? afterId : null,
      absorbed,
      beforeTest: was?.position ?? null,
      afterTest: is?.position ?? null,
      outcome: outcomeOf(was?.retained, is?.retained),
      shift: (was?.fisherLog10P ?? 0) - (is?.fisherLog10P ?? 0),
      reasons: reasons.length > 0 || areEqual(was, is) ? reasons : ['BACKGROUND'],
      gained: gained.ids,
      gainedSelectedCount: gained.selected,
      lost: lost.ids,
      lostSelectedCount: lost.selected,
    };
  });
  const crossed = ({ outcome }: ExplainedChange): number => Number(outcome === 'GAINED' || outcome === 'LOST');
  return changes.sort(
    (first, second) => crossed(second) - crossed(first) || Math.abs(second.shift) - Math.abs(first.shift),
  );
}
