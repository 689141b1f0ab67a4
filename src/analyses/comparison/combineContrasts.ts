import { groupBy } from '../../base/collections.js';
import type { GeneComparison, TermComparison } from '../../generated/prisma/client.js';
import { type Combination, combineFindings, type Finding } from '../../methods/comparison/combineFindings.js';
import { confirmReplications } from '../../methods/comparison/confirmReplications.js';
import { normalScore } from '../../methods/comparison/normalScore.js';
import { logOddsRatio, termScore } from '../../methods/comparison/termEvidence.js';
import { normalTail } from '../../methods/statistics/tails.js';
import type { LoadedContrast, TestedGene, TestedTerm } from './loadContrast.js';

type Unplaced<Row> = Omit<Row, 'runId' | 'position'>;
export type ComparedTerm = Unplaced<TermComparison>;
export type ComparedGene = Unplaced<GeneComparison>;
export type Evidence = Omit<ComparedTerm, 'termId' | 'setId' | 'mostAnnotated'>;

interface Options {
  /** The independent study of each contrast. */
  studyOf: readonly number[];
  threshold: number;
}

/** A line of the table: one term's or gene's test in each contrast. */
type Line<Test> = (Test | undefined)[];

function tabulate<Test>(columns: readonly ReadonlyMap<number, Test>[]): Line<Test>[] {
  const keys = new Set(columns.flatMap((column) => [...column.keys()]));
  return [...keys].sort((first, second) => first - second).map((key) => columns.map((column) => column.get(key)));
}

function anyTest<Test>(line: Line<Test>): Test {
  return line.find((test) => test !== undefined)!;
}

function findingsOf<Test>(
  line: Line<Test>,
  { studyOf }: Options,
  find: (test: Test) => Omit<Finding, 'study'>,
): Finding[] {
  return line.flatMap((test, contrast) => (test ? { study: studyOf[contrast], ...find(test) } : []));
}

function evidenceOf(
  line: Line<TestedTerm | TestedGene>,
  { combined, replication, pooled }: Combination,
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
  };
}

function byCombinedP(first: Evidence, second: Evidence): number {
  return (first.combinedLog10P ?? 1) - (second.combinedLog10P ?? 1) || second.significantCount - first.significantCount;
}

function fisherFinding(test: TestedTerm): Omit<Finding, 'study'> {
  return { z: termScore(test.fisherLog10P, test), log10P: test.fisherLog10P, effect: logOddsRatio(test) };
}

/** The weaker of Fisher's test and the matched one, since every study shares the former's bias. */
function weakerFinding(test: TestedTerm): Omit<Finding, 'study'> {
  const [fisher, { matchedLog10P }] = [fisherFinding(test), test];
  if (matchedLog10P === null || matchedLog10P <= fisher.log10P) return fisher;
  // A p of 1 would be −∞ and overrule every other study.
  const z = matchedLog10P < 0 ? normalScore(matchedLog10P) : Math.min(0, fisher.z);
  return { ...fisher, z, log10P: matchedLog10P };
}

function combineFamily(lines: Line<TestedTerm>[], options: Options): Combination[] {
  const combineBy = (find: typeof fisherFinding): Combination[] =>
    combineFindings(
      lines.map((line) => findingsOf(line, options, find)),
      { twoSided: false },
    );
  return confirmReplications(combineBy(fisherFinding), combineBy(weakerFinding), options.threshold);
}

/** Every term that any contrast tested, strongest first. GO is one family for the correction, and each collection another. */
export function combineTerms(contrasts: readonly LoadedContrast[], options: Options): ComparedTerm[] {
  const families = groupBy(tabulate(contrasts.map(({ terms }) => terms)), (line) => anyTest(line).collectionId);
  return [...families.values()]
    .flatMap((lines) =>
      combineFamily(lines, options).map((combination, index) => {
        const { termId, setId } = anyTest(lines[index]);
        const evidence = evidenceOf(lines[index], combination, options);
        const mostAnnotated = Math.max(...lines[index].map((test) => test?.annotatedCount ?? 0));
        return { termId, setId, mostAnnotated, ...evidence };
      }),
    )
    .sort(byCombinedP);
}

function geneFinding({ log10P, log2FoldChange, hedgesG, hedgesGVariance }: TestedGene): Omit<Finding, 'study'> {
  const z = Math.sign(log2FoldChange!) * normalScore(log10P - Math.log10(2));
  const effect = hedgesG === null ? null : { estimate: hedgesG, variance: hedgesGVariance! };
  return { z, log10P: normalTail(z), effect };
}

/** Every gene that any contrast of two groups tested, strongest first; none unless there are two such contrasts. */
export function combineGenes(contrasts: readonly LoadedContrast[], options: Options): ComparedGene[] {
  if (contrasts.filter(({ levels }) => levels.length === 2).length < 2) return [];
  const lines = tabulate(
    contrasts.map(({ levels, genes }) => (levels.length === 2 ? genes : new Map<number, TestedGene>())),
  );
  return combineFindings(
    lines.map((line) => findingsOf(line, options, geneFinding)),
    { twoSided: true },
  )
    .map((combination, index) => {
      const evidence = evidenceOf(lines[index], combination, options);
      const up = evidence.replicated ? combination.replication!.up : null;
      return { geneId: anyTest(lines[index]).geneId, up, ...evidence };
    })
    .sort(byCombinedP);
}
