import type { MatrixRow } from '../../catalog/matrix/mergeRows.js';
import { compareText, groupBy, indexes } from '../../collections.js';
import type { GroupTest } from '../../generated/graphql.js';
import { createGeneFitter, type GeneFit } from '../../methods/linearModel/fitGene.js';
import { moderate } from '../../methods/linearModel/moderate.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import { createKruskalWallis } from '../../methods/statistics/kruskalWallis.js';
import { gather, moments } from '../../methods/statistics/moments.js';
import { sortedQuantile } from '../../methods/statistics/sortedQuantile.js';
import type { Groups } from '../groups/Groups.js';
import { Observations } from '../groups/Observations.js';

interface Outcome {
  statistic: number;
  log10P: number;
  effectSize: number | null;
  log2FoldChange: number | null;
  standardError: number | null;
}

interface Described {
  row: Omit<MatrixRow, 'values'>;
  mean: number;
  medians: (number | null)[];
}

export type TestedGene = Described & Outcome & { adjusted: number };

export interface TestedGenes {
  /** Strongest first. */
  genes: TestedGene[];
  /** The dataset positions of the rows whose values do not allow the test. */
  untestable: number[];
  priorDf: number | null;
}

/** A test in two steps, because the moderated one must see every gene before it can judge any. */
interface Tester<Measure> {
  measure(values: Float64Array): { measure: Measure; medians: (number | null)[] } | null;
  conclude(measures: Measure[]): { outcomes: (Outcome | null)[]; priorDf: number | null };
}

function membersOfGroups({ groupOf }: Observations, groupCount: number): number[][] {
  const members = groupBy(indexes(groupOf.length), (observation) => groupOf[observation]);
  return indexes(groupCount).map((group) => members.get(group) ?? []);
}

function rankTester(observations: Observations, groupCount: number): Tester<Outcome> {
  const kruskalWallis = createKruskalWallis(observations.groupOf, groupCount);
  const members = membersOfGroups(observations, groupCount);
  return {
    measure(values) {
      const result = kruskalWallis(values);
      if (!result) return null;
      const { statistic, log10P, effectSize, medians } = result;
      const meanOf = (group: number): number => moments(gather(values, members[group])).mean;
      const log2FoldChange = groupCount === 2 ? meanOf(1) - meanOf(0) : null;
      return { medians, measure: { statistic, log10P, effectSize, log2FoldChange, standardError: null } };
    },
    conclude: (outcomes) => ({ outcomes, priorDf: null }),
  };
}

function moderatedTester(observations: Observations, groupCount: number, trend: boolean): Tester<GeneFit> {
  const fitGene = createGeneFitter(observations.linearModel());
  const members = membersOfGroups(observations, groupCount);
  return {
    measure(values) {
      const fit = fitGene(values);
      const medians = members.map((own) => {
        const present = gather(values, own).filter((value) => !Number.isNaN(value));
        return present.length > 0 ? sortedQuantile(present.sort(), 0.5) : null;
      });
      return fit && { medians, measure: fit };
    },
    conclude(fits) {
      const { tests, priorDf } = moderate(fits, { trend });
      const outcomes = tests.map(
        (test) =>
          test && {
            statistic: test.statistic,
            log10P: test.log10P,
            effectSize: null,
            log2FoldChange: groupCount === 2 ? test.coefficients[0] : null,
            standardError: test.standardError,
          },
      );
      return { outcomes, priorDf: Number.isFinite(priorDf) ? priorDf : null };
    },
  };
}

/** Sums over genes round differently in another order, and the file's order must not show. */
function compareGenes(first: Described, second: Described): number {
  return compareText(first.row.labels[0], second.row.labels[0]) || first.mean - second.mean;
}

async function applyTester<Measure>(
  rows: AsyncIterable<MatrixRow> | Iterable<MatrixRow>,
  observations: Observations,
  tester: Tester<Measure>,
): Promise<TestedGenes> {
  const measured: (Described & { measure: Measure })[] = [];
  const untestable: number[] = [];
  for await (const { values, ...row } of rows) {
    const averaged = observations.average(values);
    const result = tester.measure(averaged);
    if (result) measured.push({ row, mean: moments(averaged).mean, ...result });
    else untestable.push(row.position);
  }
  const { outcomes, priorDf } = tester.conclude(measured.sort(compareGenes).map(({ measure }) => measure));
  const tested = measured.flatMap(({ row, mean, medians }, index) => {
    const outcome = outcomes[index];
    if (!outcome) untestable.push(row.position);
    return outcome ? [{ row, mean, medians, ...outcome }] : [];
  });
  const log10Q = benjaminiHochberg(tested.map(({ log10P }) => log10P));
  const genes = tested.map((gene, index) => ({ ...gene, adjusted: 10 ** log10Q[index] }));
  return { genes: genes.sort((first, second) => first.log10P - second.log10P), untestable, priorDf };
}

/** Tests a stream of rows for a difference between the groups. Counts get a mean-variance trend. */
export function testGenes(
  rows: AsyncIterable<MatrixRow> | Iterable<MatrixRow>,
  groups: Groups,
  { test, areCounts }: { test: GroupTest; areCounts: boolean },
): Promise<TestedGenes> {
  const observations = new Observations(groups);
  return test === 'MODERATED'
    ? applyTester(rows, observations, moderatedTester(observations, groups.levels.length, areCounts))
    : applyTester(rows, observations, rankTester(observations, groups.levels.length));
}
