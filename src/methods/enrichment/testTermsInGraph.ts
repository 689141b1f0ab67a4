import { createFisherExact } from '../statistics/fisherExact.js';
import { createMatchedTest } from './matchedTest.js';
import type { TermGraph } from './TermGraph.js';
import { type TermTest, type TermTestOptions, type TermTests, type TestedGenes, testTerms } from './testTerms.js';
import { universeOf } from './universeOf.js';

const LOG10_CUTOFF = Math.log10(0.01);

/**
 * Fisher's test of each term without the genes that its descendants account for (Alexa et al. 2006). These leave both
 * the term and the universe. A descendant accounts for its genes if it has p ≤ 0.01 (`ELIM`) or if it is tested and
 * holds a selected gene (`WEIGHT01`). Counts are those before any removal, and p is not adjusted. The matched test
 * is made on the same genes; it removes none, but a retained term must pass it too.
 */
export function testTermsInGraph(
  { members, parents }: TermGraph,
  { selected, precision }: Omit<TestedGenes, 'ranks'>,
  { algorithm, ...sizes }: { algorithm: 'ELIM' | 'WEIGHT01' } & Pick<TermTestOptions, 'minTermSize' | 'maxTermSize'>,
): TermTests {
  const result = testTerms(members, { selected, ranks: null }, { ...sizes, termThreshold: 0, correction: 'NONE' });
  const matchedTest = precision && createMatchedTest(universeOf(members), { selected, precision });
  if (matchedTest) for (const test of result.tests) test.matched = { log10P: 0, adjusted: null };
  const testOf = new Map(result.tests.filter((test) => test.selectedCount > 0).map((test) => [test.term, test]));
  const children = members.map((): TermTest[] => []);
  for (const [term, test] of testOf) for (const parent of parents[term]) children[parent].push(test);

  const removedAbove = new Map<TermTest, Int32Array>();
  const lastRemovedFrom = new Int32Array(selected.length).fill(-1);
  const removed = new Int32Array(selected.length);

  /** Tests a term after its children, and returns the genes that it and its descendants take from its ancestors. */
  function visit(test: TermTest): Int32Array {
    const known = removedAbove.get(test);
    if (known) return known;

    let count = 0;
    let hits = 0;
    for (const genes of children[test.term].map(visit)) {
      for (let index = 0; index < genes.length; index++) {
        const gene = genes[index];
        if (lastRemovedFrom[gene] === test.term) continue;
        lastRemovedFrom[gene] = test.term;
        removed[count++] = gene;
        hits += selected[gene];
      }
    }
    const fisherExact = createFisherExact(result.universeSize - count, result.selectedCount - hits);
    const log10P = fisherExact(test.annotatedCount - count, test.selectedCount - hits);
    test.fisher.log10P = log10P;
    if (matchedTest) test.matched!.log10P = matchedTest(members[test.term], removed.subarray(0, count));
    test.retained = Math.max(log10P, test.matched?.log10P ?? log10P) < LOG10_CUTOFF;

    const genes = algorithm === 'WEIGHT01' || log10P <= LOG10_CUTOFF ? members[test.term] : removed.slice(0, count);
    removedAbove.set(test, genes);
    return genes;
  }

  for (const test of testOf.values()) visit(test);
  return result;
}
