import { indexes } from '../../base/collections.js';
import type { Progress } from '../../base/Progress.js';
import { correlation } from '../../methods/comparison/correlation.js';
import type { OverlapCounts } from '../../methods/comparison/measureOverlap.js';
import type { Database } from '../../store/Store.js';
import { countMatches, SampleRecognizer } from '../common/SampleRecognizer.js';
import type { LoadedContrast } from './loadContrast.js';

export interface ContrastPair {
  /** Indexes of contrasts. */
  first: number;
  second: number;
  sharedSampleCount: number;
  sharedSubjectCount: number;
  geneOverlap: OverlapCounts;
  termOverlap: OverlapCounts;
  sameDirectionCount: number | null;
  effectCorrelation: number | null;
}

function testedInBoth<Test>(first: Map<number, Test>, second: Map<number, Test>): Test[][] {
  return [...first].filter(([key]) => second.has(key)).map(([key, test]) => [test, second.get(key)!]);
}

function countOverlap(pairs: { significant: boolean }[][]): OverlapCounts {
  const inFirst = pairs.filter(([test]) => test.significant);
  return {
    universeSize: pairs.length,
    firstCount: inFirst.length,
    secondCount: pairs.filter(([, test]) => test.significant).length,
    sharedCount: inFirst.filter(([, test]) => test.significant).length,
  };
}

function measureAgreement(
  first: LoadedContrast,
  second: LoadedContrast,
): Pick<ContrastPair, 'geneOverlap' | 'termOverlap' | 'sameDirectionCount' | 'effectCorrelation'> {
  const genes = testedInBoth(first.genes, second.genes);
  const terms = testedInBoth(first.terms, second.terms).filter(([{ termId }]) => termId !== null);
  const withEffects = genes.filter(([a, b]) => a.hedgesG !== null && b.hedgesG !== null);
  const effects = (side: number): Float64Array => new Float64Array(withEffects.map((tests) => tests[side].hedgesG!));
  const agreeing = genes.filter(
    ([a, b]) => a.significant && b.significant && a.log2FoldChange! * b.log2FoldChange! > 0,
  );
  return {
    geneOverlap: countOverlap(genes),
    termOverlap: countOverlap(terms),
    sameDirectionCount: first.levels.length === 2 && second.levels.length === 2 ? agreeing.length : null,
    effectCorrelation: correlation(effects(0), effects(1)),
  };
}

function countSharedSubjects(first: LoadedContrast, second: LoadedContrast): number {
  if (first.subjectAttribute !== second.subjectAttribute) return 0;
  const others = new Set(second.subjects);
  return [...new Set(first.subjects)].filter((subject) => subject !== null && others.has(subject)).length;
}

/** Every pair of contrasts, in the order (1, 2), (1, 3) … (2, 3) … */
export async function comparePairs(
  db: Database,
  contrasts: readonly LoadedContrast[],
  progress: Progress,
): Promise<ContrastPair[]> {
  const recognizer = new SampleRecognizer(db);
  const pairs: ContrastPair[] = [];
  for (const [first, a] of contrasts.entries()) {
    progress(first / contrasts.length);
    for (let second = first + 1; second < contrasts.length; second++) {
      const b = contrasts[second];
      pairs.push({
        first,
        second,
        ...measureAgreement(a, b),
        sharedSampleCount: countMatches(await recognizer.match(a, b)),
        // "Patient 1" of one dataset need not be that of another.
        sharedSubjectCount: (await recognizer.haveSameData(a, b)) ? countSharedSubjects(a, b) : 0,
      });
    }
  }
  return pairs;
}

export function isDependent({ sharedSampleCount, sharedSubjectCount }: ContrastPair): boolean {
  return sharedSampleCount + sharedSubjectCount > 0;
}

/** Numbers the independent studies from 1. Contrasts that share anything, even through a third, are one study. */
export function numberStudies(contrastCount: number, pairs: readonly ContrastPair[]): number[] {
  let leaderOf = indexes(contrastCount);
  for (const { first, second } of pairs.filter(isDependent)) {
    const [kept, joined] = [leaderOf[first], leaderOf[second]];
    leaderOf = leaderOf.map((leader) => (leader === joined ? kept : leader));
  }
  const leaders = [...new Set(leaderOf)];
  return leaderOf.map((leader) => leaders.indexOf(leader) + 1);
}
