import { indexes } from '../../base/collections.js';
import type { EnrichmentSettings } from '../../generated/graphql.js';
import type { TermTest } from '../../generated/prisma/client.js';
import { universeOf } from '../../methods/enrichment/universeOf.js';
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
  tests: readonly (Pick<TermTest, 'termId' | 'setId'> & { genes: Int32Array; order: number })[];
  /** Of an aspect: the genes of all its terms, tested or not. A collection may be too small to be its own background. */
  members?: readonly Int32Array[];
  /** Of an aspect: the terms that represent some of its terms, which are given by id and strongest first. */
  represent?: (termIds: number[]) => number[];
}

export const keyOfSet = ({ termId, setId }: Pick<TermTest, 'termId' | 'setId'>): number => termId ?? -setId!;

/** The shift of every test, by `keyOfSet`. None depends on which genes were selected, or on the order of the tests. */
export function shiftTerms(
  families: readonly Family[],
  { genes, geneIds }: { genes: ShiftedGenes; geneIds: readonly number[] },
  { termThreshold: threshold, termCorrection }: EnrichmentSettings,
): Map<number, ShiftColumns> {
  const leadingGenes = createLeadingGenes(genes.scores);
  const shiftOf = new Map<number, ShiftColumns>();
  for (const { tests, members, represent } of families) {
    const universe = members ? universeOf(members) : Int32Array.from(geneIds.keys());
    const options = { universe, threshold, isCorrected: termCorrection !== 'NONE' };
    const shifts = testShifts(
      tests.map((test) => test.genes),
      genes,
      options,
    ).map((shift, index): Shift & ShiftColumns => {
      const edge = leadingGenes(tests[index].genes, rises(shift));
      const leading: number[] = [];
      for (let gene = 0; gene < Math.min(edge.length, MOST_LEADING_GENES); gene++) leading.push(geneIds[edge[gene]]);
      return Object.assign(shift, { shiftRepresentative: null, leadingCount: edge.length, leading });
    });
    const strength = (index: number): number => Math.abs(shifts[index].competitiveZ);
    for (const up of represent ? [true, false] : []) {
      const found = indexes(shifts.length)
        .filter((index) => shifts[index].shifted && rises(shifts[index]) === up)
        .sort((first, second) => strength(second) - strength(first) || tests[first].order - tests[second].order);
      represent!(found.map((index) => tests[index].termId!)).forEach(
        (termId, rank) => (shifts[found[rank]].shiftRepresentative = termId),
      );
    }
    tests.forEach((test, index) => shiftOf.set(keyOfSet(test), shifts[index]));
  }
  return shiftOf;
}
