import { indexes, pick } from '../../base/collections.js';
import type { EnrichmentSettings } from '../../generated/graphql.js';
import type { TermTest } from '../../generated/prisma/client.js';
import { unionOf } from '../../methods/enrichment/testTerms.js';
import { createLeadingGenes } from '../../methods/shifts/leadingGenes.js';
import { rises, type Shift, type ShiftedGenes, testShifts } from '../../methods/shifts/testShifts.js';

/** A large term has thousands, of which nobody reads the rest. */
const MOST_LEADING_GENES = 100;

export type ShiftColumns = Pick<TermTest, keyof Shift | 'shiftRepresentative' | 'leadingCount' | 'leading'>;

export const NO_SHIFT: ShiftColumns = {
  shiftSize: null,
  selfContainedZ: null,
  selfContainedAdjusted: null,
  competitiveZ: null,
  competitiveAdjusted: null,
  shifted: null,
  shiftRepresentative: null,
  leadingCount: null,
  leading: [],
};

/** The tested sets of an aspect or a collection. */
export interface Family {
  tests: readonly { genes: Int32Array; termId: number | null }[];
  /** Of an aspect: the genes of all its terms, tested or not. A collection may be too small to be its own background. */
  members?: readonly Int32Array[];
  /** Of an aspect: the terms that represent some of its terms, which are given by id and strongest first. */
  represent?: (termIds: number[]) => number[];
}

/** What gives the shift of each of a family's tests. */
export function createShifter(
  genes: ShiftedGenes,
  geneIds: readonly number[],
  { termThreshold: threshold, termCorrection }: EnrichmentSettings,
): (family: Family) => ShiftColumns[] {
  const leadingGenes = createLeadingGenes(genes.scores);
  return ({ tests, members, represent }) => {
    const universe = members ? unionOf(members, geneIds.length) : Int32Array.from(geneIds.keys());
    const options = { universe, threshold, isCorrected: termCorrection !== 'NONE' };
    const shifts = testShifts(
      tests.map((test) => test.genes),
      genes,
      options,
    ).map((shift, index): Shift & ShiftColumns => {
      const leading = leadingGenes(tests[index].genes, rises(shift));
      return {
        ...shift,
        shiftRepresentative: null,
        leadingCount: leading.length,
        leading: pick(geneIds, leading.slice(0, MOST_LEADING_GENES)),
      };
    });
    for (const up of represent ? [true, false] : []) {
      const found = indexes(shifts.length)
        .filter((index) => shifts[index].shifted && rises(shifts[index]) === up)
        .sort((first, second) => Math.abs(shifts[second].competitiveZ) - Math.abs(shifts[first].competitiveZ));
      represent!(found.map((index) => tests[index].termId!)).forEach(
        (termId, rank) => (shifts[found[rank]].shiftRepresentative = termId),
      );
    }
    return shifts;
  };
}
