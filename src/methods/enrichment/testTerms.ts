import { benjaminiHochberg } from '../statistics/benjaminiHochberg.js';
import { createFisherExact } from '../statistics/fisherExact.js';
import { createKolmogorovSmirnov } from '../statistics/kolmogorovSmirnov.js';
import { createMatchedTest } from './matchedTest.js';
import { universeOf } from './universeOf.js';

const KINDS = ['fisher', 'ks', 'matched'] as const;

export interface TermSignificance {
  log10P: number;
  /** q itself, not its logarithm; null without correction. */
  adjusted: number | null;
}

export interface TermTest {
  /** An index into `members`. */
  term: number;
  annotatedCount: number;
  selectedCount: number;
  expectedCount: number;
  fisher: TermSignificance;
  ks: (TermSignificance & { statistic: number }) | null;
  matched: TermSignificance | null;
  retained: boolean;
}

export interface TestedGenes {
  selected: Uint8Array;
  /** Without them there is no Kolmogorov–Smirnov test. */
  ranks: Int32Array | null;
  /** What orders the genes by how well they were measured. Without it there is no matched test. */
  precision?: ArrayLike<number> | null;
}

export interface TermTestOptions {
  minTermSize: number;
  maxTermSize?: number | null;
  termThreshold: number;
  correction: 'BENJAMINI_HOCHBERG' | 'NONE';
}

export interface TermTests {
  universeSize: number;
  /** The selected genes within the universe. */
  selectedCount: number;
  /** In the order of `members`. */
  tests: TermTest[];
}

/**
 * Tests the terms of one aspect by Fisher's test of the selected genes and, where the genes allow it, by the
 * Kolmogorov–Smirnov and matched tests. The universe is the genes of all `members`, untested terms included. A term is retained when
 * each of its tests, corrected over all tested terms, is below `termThreshold`.
 */
export function testTerms(members: readonly Int32Array[], genes: TestedGenes, options: TermTestOptions): TermTests {
  const { selected, ranks, precision } = genes;
  const universe = universeOf(members);
  const selectedCount = countSelected(universe, selected);
  const fisherExact = createFisherExact(universe.length, selectedCount);
  const kolmogorovSmirnov = ranks && createKolmogorovSmirnov(ranks, universe);
  const matchedTest = precision && createMatchedTest(universe, { selected, precision });

  const tests: TermTest[] = [];
  members.forEach((termGenes, term) => {
    const annotatedCount = termGenes.length;
    if (annotatedCount < Math.max(1, options.minTermSize) || annotatedCount > (options.maxTermSize ?? Infinity)) return;
    const hits = countSelected(termGenes, selected);
    const ks = kolmogorovSmirnov?.(termGenes);
    tests.push({
      term,
      annotatedCount,
      selectedCount: hits,
      expectedCount: (annotatedCount * selectedCount) / universe.length,
      fisher: { log10P: fisherExact(annotatedCount, hits), adjusted: null },
      ks: ks ? { statistic: ks.statistic, log10P: ks.log10P, adjusted: null } : null,
      matched: matchedTest ? { log10P: matchedTest(termGenes), adjusted: null } : null,
      retained: false,
    });
  });

  if (options.correction === 'BENJAMINI_HOCHBERG') {
    for (const kind of KINDS) adjust(tests.map((test) => test[kind]).filter((outcome) => outcome !== null));
  }
  const passes = (outcome: TermSignificance | null): boolean =>
    !outcome || (outcome.adjusted ?? 10 ** outcome.log10P) < options.termThreshold;
  for (const test of tests) test.retained = KINDS.every((kind) => passes(test[kind]));
  return { universeSize: universe.length, selectedCount, tests };
}

function countSelected(genes: Int32Array, selected: Uint8Array): number {
  let count = 0;
  for (let index = 0; index < genes.length; index++) count += selected[genes[index]];
  return count;
}

function adjust(family: TermSignificance[]): void {
  benjaminiHochberg(family.map(({ log10P }) => log10P)).forEach((log10Q, index) => {
    family[index].adjusted = 10 ** log10Q;
  });
}
