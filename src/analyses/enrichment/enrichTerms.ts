import { indexOfEach } from '../../base/collections.js';
import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import type { SetGenes } from '../../catalog/genes/collectionGenes.js';
import type { AspectSummary, EnrichmentSettings } from '../../generated/graphql.js';
import { Aspect, type TermTest } from '../../generated/prisma/client.js';
import { groupTerms } from '../../methods/enrichment/groupTerms.js';
import { type TermTests, testTerms } from '../../methods/enrichment/testTerms.js';
import { testTermsInGraph } from '../../methods/enrichment/testTermsInGraph.js';
import type { SelectedGenes } from './SelectedGenes.js';
import type { Family, ShiftColumns } from './shiftTerms.js';

export const ASPECTS = Object.values(Aspect);

export type TestSettings = Pick<
  EnrichmentSettings,
  'algorithm' | 'minTermSize' | 'termThreshold' | 'termCorrection' | 'groupingSimilarity' | 'maxTermSize'
>;

/** A test as it is stored, with the genes of its term or set in place of the result's rows. */
export type TestedSet = Omit<TermTest, 'runId' | 'geneSet' | 'position' | 'rows' | keyof ShiftColumns> & {
  genes: Int32Array;
};

export interface EnrichedAspect extends Family {
  summary: Omit<AspectSummary, 'risingTerms' | 'fallingTerms'>;
  /** Smallest Fisher p first. */
  tests: TestedSet[];
}

export function byFisherP(first: TestedSet, second: TestedSet): number {
  return first.fisherLog10P - second.fisherLog10P;
}

function toTestedSets(
  { universeSize, selectedCount, tests }: TermTests,
  sets: readonly SetGenes[],
  key: 'termId' | 'setId',
): TestedSet[] {
  return tests
    .map(({ term, annotatedCount, selectedCount: termSelected, expectedCount, fisher, ks, matched, retained }) => ({
      termId: key === 'termId' ? sets[term].id : null,
      setId: key === 'setId' ? sets[term].id : null,
      genes: sets[term].genes,
      universeSize,
      universeSelected: selectedCount,
      annotatedCount,
      selectedCount: termSelected,
      expectedCount,
      fisherLog10P: fisher.log10P,
      fisherAdjusted: fisher.adjusted,
      ksStatistic: ks?.statistic ?? null,
      ksLog10P: ks?.log10P ?? null,
      ksAdjusted: ks?.adjusted ?? null,
      matchedLog10P: matched?.log10P ?? null,
      matchedAdjusted: matched?.adjusted ?? null,
      retained,
      representative: null,
    }))
    .sort(byFisherP);
}

function testEach(sets: readonly SetGenes[], genes: SelectedGenes, settings: TestSettings): TermTests {
  const members = sets.map((set) => set.genes);
  return testTerms(members, genes, { ...settings, correction: settings.termCorrection });
}

/** Tests a collection's sets against the genes that are in any of them. */
export function enrichCollection(sets: readonly SetGenes[], genes: SelectedGenes, settings: TestSettings): TestedSet[] {
  return toTestedSets(testEach(sets, genes, settings), sets, 'setId');
}

/** Prepares the terms of each of `ASPECTS`, and returns what tests them against that aspect's own universe. */
export function createEnricher(
  allTerms: readonly TermGenes[],
  settings: TestSettings,
): (genes: SelectedGenes) => EnrichedAspect[] {
  const { algorithm, minTermSize, maxTermSize, groupingSimilarity: similarity } = settings;
  const graphs = ASPECTS.map((aspect) => {
    const terms = allTerms.filter((term) => term.aspect === aspect);
    const indexOfTerm = indexOfEach<number | null>(terms.map(({ id }) => id));
    const parents = terms.map((term) => term.parents.map(({ id }) => indexOfTerm.get(id)!));
    return { aspect, terms, indexOfTerm, graph: { members: terms.map((term) => term.genes), parents } };
  });
  return (genes) =>
    graphs.map(({ aspect, terms, indexOfTerm, graph }) => {
      const result =
        algorithm === 'CLASSIC'
          ? testEach(terms, genes, settings)
          : testTermsInGraph(graph, genes, { algorithm, minTermSize, maxTermSize });
      const tests = toTestedSets(result, terms, 'termId');
      const retained = tests.filter((test) => test.retained);
      const represent = (termIds: (number | null)[]): number[] =>
        groupTerms(
          graph,
          termIds.map((id) => indexOfTerm.get(id)!),
          { similarity },
        ).map((term) => terms[term].id);
      represent(retained.map(({ termId }) => termId)).forEach((id, rank) => (retained[rank].representative = id));
      const { universeSize, selectedCount } = result;
      return {
        tests,
        members: graph.members,
        represent,
        summary: { aspect, universeSize, selectedCount, testedTerms: tests.length, retainedTerms: retained.length },
      };
    });
}

/** The selected genes that these tests' retained terms hold, ascending. */
export function retainedGenes(tests: readonly TestedSet[], { selected }: SelectedGenes): number[] {
  const genes = new Set<number>();
  for (const test of tests) if (test.retained) for (const gene of test.genes) if (selected[gene]) genes.add(gene);
  return [...genes].sort((first, second) => first - second);
}
