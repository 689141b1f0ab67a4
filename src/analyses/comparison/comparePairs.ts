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

/** What each contrast has of every gene or term, side by side, since the pairs of many contrasts go over them often. */
function spread<Test>(columns: readonly Map<number, Test>[], valueOf: (test: Test) => number): Float64Array[] {
  const lineOf = new Map<number, number>();
  for (const column of columns) for (const key of column.keys()) if (!lineOf.has(key)) lineOf.set(key, 0);
  [...lineOf.keys()].sort((a, b) => a - b).forEach((key, line) => lineOf.set(key, line));
  return columns.map((column) => {
    const values = new Float64Array(lineOf.size).fill(NaN);
    for (const [key, test] of column) values[lineOf.get(key)!] = valueOf(test);
    return values;
  });
}

/** Of two lists with NaN where nothing was tested, 0 where it is not significant, and else the sign of its change. */
function countOverlap(first: Float64Array, second: Float64Array): { overlap: OverlapCounts; sameSign: number } {
  let [universeSize, firstCount, secondCount, sharedCount, sameSign] = [0, 0, 0, 0, 0];
  for (let line = 0; line < first.length; line++) {
    const product = first[line] * second[line];
    if (Number.isNaN(product)) continue;
    universeSize++;
    firstCount += Math.abs(first[line]);
    secondCount += Math.abs(second[line]);
    sharedCount += Math.abs(product);
    sameSign += +(product > 0);
  }
  return { overlap: { universeSize, firstCount, secondCount, sharedCount }, sameSign };
}

function countSharedSubjects(first: LoadedContrast, second: LoadedContrast): number {
  if (first.subjectAttribute !== second.subjectAttribute) return 0;
  const others = new Set(second.subjects);
  return [...new Set(first.subjects)].filter((subject) => subject !== null && others.has(subject)).length;
}

/** Imported results have no samples to recognise. */
async function countShared(
  recognizer: SampleRecognizer,
  ...pair: LoadedContrast[]
): Promise<Pick<ContrastPair, 'sharedSampleCount' | 'sharedSubjectCount'>> {
  if (pair.some(({ datasetId }) => datasetId === null)) return { sharedSampleCount: 0, sharedSubjectCount: 0 };
  const [a, b] = pair.map(({ datasetId, samples, highestGenes }) => ({
    datasetId: datasetId!,
    samples,
    genes: highestGenes,
  }));
  return {
    sharedSampleCount: countMatches(await recognizer.match(a, b)),
    // "Patient 1" of one dataset need not be that of another.
    sharedSubjectCount: (await recognizer.haveSameData(a, b)) ? countSharedSubjects(pair[0], pair[1]) : 0,
  };
}

/** Every pair of contrasts, in the order (1, 2), (1, 3) … (2, 3) … */
export async function comparePairs(
  db: Database,
  contrasts: readonly LoadedContrast[],
  progress: Progress,
): Promise<ContrastPair[]> {
  const recognizer = new SampleRecognizer(db);
  const [genes, terms] = [contrasts.map((contrast) => contrast.genes), contrasts.map((contrast) => contrast.terms)];
  const geneVerdicts = spread(genes, (test) => (test.significant ? Math.sign(test.log2FoldChange ?? 1) || 1 : 0));
  const termVerdicts = spread(terms, (test) => (test.termId === null ? NaN : Number(test.significant)));
  const effects = spread(genes, (test) => test.standardized ?? NaN);
  const pairs: ContrastPair[] = [];
  for (const [first, a] of contrasts.entries()) {
    progress(first / contrasts.length);
    for (let second = first + 1; second < contrasts.length; second++) {
      const b = contrasts[second];
      const { overlap: geneOverlap, sameSign } = countOverlap(geneVerdicts[first], geneVerdicts[second]);
      pairs.push({
        first,
        second,
        geneOverlap,
        termOverlap: countOverlap(termVerdicts[first], termVerdicts[second]).overlap,
        sameDirectionCount: a.isSigned && b.isSigned ? sameSign : null,
        effectCorrelation: correlation(effects[first], effects[second]),
        ...(await countShared(recognizer, a, b)),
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
