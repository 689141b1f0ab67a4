import { groupBy } from '../../base/collections.js';
import type { GeneComparison, TermComparison } from '../../generated/prisma/client.js';
import {
  type Combination,
  combineFindings,
  type Finding,
  findSoleSupports,
  type Significance,
} from '../../methods/comparison/combineFindings.js';
import { confirmReplications } from '../../methods/comparison/confirmReplications.js';
import { normalScore, signedScore } from '../../methods/comparison/normalScore.js';
import { logOddsRatio, termScore } from '../../methods/comparison/termEvidence.js';
import type { LoadedContrast, TestedGene, TestedTerm } from './loadContrast.js';

type Unplaced<Row> = Omit<Row, 'runId' | 'position'>;
export type ComparedTerm = Unplaced<TermComparison>;
export type ComparedGene = Unplaced<GeneComparison>;
export type Evidence = Omit<ComparedGene, 'geneId' | 'up'>;
type CombinedShift = Omit<ComparedTerm, keyof Evidence | 'termId' | 'setId' | 'mostAnnotated'>;

interface Options {
  /** The independent study of each contrast. */
  studyOf: readonly number[];
  threshold: number;
}

/** A line of the table: one term's or gene's test in each contrast. */
type Line<Test> = (Test | undefined)[];

function tabulate<Test>(columns: readonly ReadonlyMap<number, Test>[]): Line<Test>[] {
  const keys = new Set<number>();
  for (const column of columns) for (const key of column.keys()) keys.add(key);
  return [...keys].sort((first, second) => first - second).map((key) => columns.map((column) => column.get(key)));
}

function anyTest<Test>(line: Line<Test>): Test {
  return line.find((test) => test !== undefined)!;
}

/** A line's findings at a time, since those of fifty studies would be millions. */
function* findingsOf<Test>(
  lines: Line<Test>[],
  { studyOf }: Options,
  find: (test: Test, study: number) => Finding | null,
): Generator<Finding[]> {
  for (const line of lines) {
    yield line
      .map((test, contrast) => (test ? find(test, studyOf[contrast]) : null))
      .filter((finding) => finding !== null);
  }
}

function evidenceOf(
  line: Line<TestedTerm | TestedGene>,
  { combined, replication, pooled, leaveOneOut }: Combination,
  restsOnStudy: number | null,
  { threshold }: Options,
): Evidence {
  const tested = line.filter((test) => test !== undefined);
  return {
    tests: line.map((test) => test?.position ?? -1),
    testedCount: tested.length,
    significantCount: tested.filter(({ significant }) => significant).length,
    z: combined?.z ?? null,
    combinedLog10P: combined?.log10P ?? null,
    combinedAdjusted: combined?.adjusted ?? null,
    replicationLog10P: replication?.log10P ?? null,
    replicationAdjusted: replication?.adjusted ?? null,
    replicated: replication !== null && replication.adjusted < threshold,
    effect: pooled?.estimate ?? null,
    standardError: pooled?.standardError ?? null,
    tauSquared: pooled?.tauSquared ?? null,
    cochranQ: pooled?.q ?? null,
    pooledCount: pooled?.studyCount ?? 0,
    leaveOneOutLog10P: leaveOneOut?.log10P ?? null,
    restsOnStudy,
  };
}

function byCombinedP(first: Evidence, second: Evidence): number {
  return (first.combinedLog10P ?? 1) - (second.combinedLog10P ?? 1) || second.significantCount - first.significantCount;
}

/** All that a replication needs. */
function fisherP({ fisherLog10P: log10P }: TestedTerm, study: number): Finding {
  return { study, z: 0, log10P, effect: null };
}

function fisherFinding(test: TestedTerm, study: number): Finding {
  return { study, z: termScore(test.fisherLog10P, test), log10P: test.fisherLog10P, effect: logOddsRatio(test) };
}

/** The weaker of Fisher's test and the matched one, since every study shares the former's bias. */
function weakerFinding(test: TestedTerm, study: number): Finding {
  const [fisher, { matchedLog10P }] = [fisherFinding(test, study), test];
  if (matchedLog10P === null || matchedLog10P <= test.fisherLog10P) return fisher;
  // A p of 1 would be −∞ and overrule every other study.
  const z = matchedLog10P < 0 ? normalScore(matchedLog10P) : Math.min(0, fisher.z);
  return { study, z, log10P: matchedLog10P, effect: fisher.effect };
}

function combineFamily(lines: Line<TestedTerm>[], options: Options): Combination[] {
  const combineBy = (find: typeof fisherFinding): Combination[] =>
    combineFindings(findingsOf(lines, options, find), { twoSided: false });
  return confirmReplications(combineBy(fisherP), combineBy(weakerFinding), options.threshold);
}

/** Each of a shift's two tests is combined as a gene is, and a verdict needs both, in one direction. */
function combineShifts(lines: Line<TestedTerm>[], options: Options): CombinedShift[] {
  const [selfContained, competitive] = (['selfContainedZ', 'competitiveZ'] as const).map((score) => {
    const find = (test: TestedTerm, study: number): Finding | null =>
      test[score] === null ? null : { study, z: test[score], effect: null };
    return combineFindings(findingsOf(lines, options, find), { twoSided: true });
  });
  const supports = [selfContained, competitive].map((family) => findSoleSupports(family, options.threshold));
  const passBoth = (first: Significance, second: Significance): boolean =>
    Math.max(first.adjusted, second.adjusted) < options.threshold;
  return lines.map((_, line) => {
    const [{ combined: alone, replication: aloneAgain }, { combined: against, replication: againstAgain }] = [
      selfContained[line],
      competitive[line],
    ];
    const shifted = alone && passBoth(alone, against!) && alone.z * against!.z > 0;
    return {
      shiftUp: against && (alone ?? against).z > 0,
      selfContainedLog10P: alone?.log10P ?? null,
      selfContainedAdjusted: alone?.adjusted ?? null,
      competitiveLog10P: against?.log10P ?? null,
      competitiveAdjusted: against?.adjusted ?? null,
      shifted,
      shiftReplicated:
        aloneAgain &&
        passBoth(aloneAgain, againstAgain!) &&
        aloneAgain.up === againstAgain!.up &&
        aloneAgain.up === alone!.z > 0,
      shiftRestsOnStudy: shifted ? (supports[0][line] ?? supports[1][line]) : null,
    };
  });
}

/** Every term that any contrast tested, strongest first. GO is one family for the correction, and each collection another. */
export function combineTerms(contrasts: readonly LoadedContrast[], options: Options): ComparedTerm[] {
  const families = groupBy(tabulate(contrasts.map(({ terms }) => terms)), (line) => anyTest(line).collectionId);
  return [...families.values()]
    .flatMap((lines) => {
      const [combinations, shifts] = [combineFamily(lines, options), combineShifts(lines, options)];
      const supports = findSoleSupports(combinations, options.threshold);
      return lines.map((line, index) => {
        const { termId, setId } = anyTest(line);
        const mostAnnotated = Math.max(...line.map((test) => test?.annotatedCount ?? 0));
        const evidence = evidenceOf(line, combinations[index], supports[index], options);
        return Object.assign(evidence, shifts[index], { termId, setId, mostAnnotated });
      });
    })
    .sort(byCombinedP);
}

function geneFinding({ log10P, log2FoldChange, hedgesG, hedgesGVariance }: TestedGene, study: number): Finding {
  const effect = hedgesG === null ? null : { estimate: hedgesG, variance: hedgesGVariance! };
  return { study, z: signedScore(log10P, log2FoldChange ?? 0), effect };
}

/** Every gene that any signed contrast tested, strongest first; none unless there are two such contrasts. */
export function combineGenes(contrasts: readonly LoadedContrast[], options: Options): ComparedGene[] {
  if (contrasts.filter(({ isSigned }) => isSigned).length < 2) return [];
  const lines = tabulate(contrasts.map(({ isSigned, genes }) => (isSigned ? genes : new Map<number, TestedGene>())));
  const combinations = combineFindings(findingsOf(lines, options, geneFinding), { twoSided: true });
  const supports = findSoleSupports(combinations, options.threshold);
  return lines
    .map((line, index) => {
      const evidence = evidenceOf(line, combinations[index], supports[index], options);
      const up = evidence.replicated ? combinations[index].replication!.up : null;
      return Object.assign(evidence, { geneId: anyTest(line).geneId, up });
    })
    .sort(byCombinedP);
}
