import { indexes, indexOfEach } from '../../base/collections.js';
import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import type { SetGenes } from '../../catalog/genes/collectionGenes.js';
import type { AspectSummary, EnrichmentSettings } from '../../generated/graphql.js';
import { Aspect, type TermTest } from '../../generated/prisma/client.js';
import { groupTerms } from '../../methods/enrichment/groupTerms.js';
import type { TermGraph } from '../../methods/enrichment/TermGraph.js';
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
  /** Of the term by accession, or of the set in its collection. */
  order: number;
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
      order: term,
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

function testEach(members: readonly Int32Array[], genes: SelectedGenes, settings: TestSettings): TermTests {
  return testTerms(members, genes, { ...settings, correction: settings.termCorrection });
}

/** Tests a collection's sets against the genes that are in any of them. */
export function enrichCollection(sets: readonly SetGenes[], genes: SelectedGenes, settings: TestSettings): TestedSet[] {
  const members = sets.map((set) => set.genes);
  return toTestedSets(testEach(members, genes, settings), sets, 'setId');
}

interface AspectGraph {
  aspect: Aspect;
  terms: TermGenes[];
  indexOfTerm: Map<number | null, number>;
  graph: TermGraph;
}

const knownGraphs = new WeakMap<readonly TermGenes[], AspectGraph[]>();

function graphsOf(allTerms: readonly TermGenes[]): AspectGraph[] {
  const graphs =
    knownGraphs.get(allTerms) ??
    ASPECTS.map((aspect) => {
      const terms = allTerms.filter((term) => term.aspect === aspect);
      const indexOfTerm = indexOfEach<number | null>(terms.map(({ id }) => id));
      const parents = terms.map((term) => term.parents.map(({ id }) => indexOfTerm.get(id)!));
      return { aspect, terms, indexOfTerm, graph: { members: terms.map((term) => term.genes), parents } };
    });
  knownGraphs.set(allTerms, graphs);
  return graphs;
}

/**
 * Tests the terms of each of `ASPECTS` against that aspect's own universe. All of them enter the correction, but only
 * the `wanted` ones are given, and these must include the retained.
 */
export function enrichTerms(
  allTerms: readonly TermGenes[],
  genes: SelectedGenes,
  settings: TestSettings,
  wanted: (test: TermTests['tests'][number]) => boolean = () => true,
): EnrichedAspect[] {
  const { algorithm, minTermSize, maxTermSize, groupingSimilarity: similarity } = settings;
  return graphsOf(allTerms).map(({ aspect, terms, indexOfTerm, graph }) => {
    const { tests: all, ...universe } =
      algorithm === 'CLASSIC'
        ? testEach(graph.members, genes, settings)
        : testTermsInGraph(graph, genes, { algorithm, minTermSize, maxTermSize });
    const tests = toTestedSets({ ...universe, tests: all.filter(wanted) }, terms, 'termId');
    const retained = tests.filter((test) => test.retained);
    const represent = (termIds: (number | null)[]): number[] =>
      groupTerms(
        graph,
        termIds.map((id) => indexOfTerm.get(id)!),
        { similarity },
      ).map((term) => terms[term].id);
    represent(retained.map(({ termId }) => termId)).forEach((id, rank) => (retained[rank].representative = id));
    return {
      tests,
      members: graph.members,
      represent,
      summary: { aspect, ...universe, testedTerms: all.length, retainedTerms: retained.length },
    };
  });
}

/** The selected genes that these tests' retained terms hold, ascending. */
export function retainedGenes(tests: readonly TestedSet[], { selected }: SelectedGenes): number[] {
  const isHeld = new Uint8Array(selected.length);
  for (const { retained, genes } of tests) {
    for (let member = 0; retained && member < genes.length; member++) isHeld[genes[member]] = 1;
  }
  return indexes(selected.length).filter((gene) => isHeld[gene] && selected[gene]);
}
