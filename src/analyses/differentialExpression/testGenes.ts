import { indexes, pick } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { expressedCounts } from '../../catalog/matrix/expressedCounts.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import type { Library } from '../../catalog/matrix/librarySizes.js';
import { type MatrixPlan, usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import { compareRows, type RowDescription } from '../../catalog/matrix/MatrixRow.js';
import type { MatrixSource, ScanOptions } from '../../catalog/matrix/MatrixSource.js';
import type { GroupTest } from '../../generated/graphql.js';
import type { DesignMatrix } from '../../methods/linearModel/designMatrix.js';
import type { Splitting } from '../../methods/shifts/splitGene.js';
import type { Groups } from '../groups/Groups.js';
import { Observations } from '../groups/Observations.js';
import { CountTest } from './CountTest.js';
import { type FinishedTests, finishTests } from './finishTests.js';
import type { MeasuredGene } from './measureGene.js';
import { testDesign, type TestDesign } from './TestDesign.js';
import { MEASURE_BATCH, type RowMeasuring } from './testKernels.js';

export interface TestOptions {
  groups: Groups;
  /** The matrix columns that `groups` describes. No other has any part in the test. */
  columns: number[];
  test: GroupTest;
  /** Whether the test is stored, and so needs more than each gene's p and precision. */
  reported: boolean;
  /** Whether to split each gene's values into its effect and its noise, for the shifts of gene sets. */
  split?: boolean;
  /** Those of an earlier test of the same counts. */
  libraries?: Library[] | null;
  progress?: Progress;
}

export interface GeneTests extends FinishedTests {
  ledger: Ledger;
  /** Of each observation; null unless the values are counts. */
  libraries: Library[] | null;
}

interface Testing {
  design: TestDesign;
  reported: boolean;
  threshold?: number;
}

/** Streams values on the matrix's own log scale. Counts get a trend in the prior of their variances. */
async function testScaled(
  source: MatrixSource,
  { threshold, ...measuring }: Testing & RowMeasuring,
  scanOptions: ScanOptions,
): Promise<GeneTests> {
  const { parts, ledger, libraries } = await source.scan(MEASURE_BATCH, measuring, scanOptions);
  const rows: RowDescription[] = [];
  const measures: (MeasuredGene | null)[] = [];
  for await (const part of parts) {
    rows.push(...part.rows);
    measures.push(...part.output);
  }
  const order = indexes(rows.length).sort((first, second) => compareRows(rows[first], rows[second]));
  return {
    ...finishTests(pick(rows, order), pick(measures, order), { trend: libraries !== null, threshold }),
    ledger,
    libraries,
  };
}

async function testCounts(
  sums: MatrixSource,
  { normalization, topVariable }: MatrixPlan,
  {
    design,
    progress,
    libraries: known,
    reported,
    threshold,
  }: Testing & Pick<TestOptions, 'libraries'> & { progress: Progress },
): Promise<GeneTests> {
  const expressed = await expressedCounts(sums, design.smallestGroup, startPart(progress, 0, 0.3));
  const { rows, ledger } = expressed;
  if (rows.length === 0) return { genes: [], untestable: [], priorDf: null, ledger, libraries: await sums.libraries() };
  const counts = new CountTest(sums.machinery.threads, expressed, design);
  let libraries = known ?? (await counts.libraries());
  progress(0.4);
  if (!known && normalization === 'TWO_PASS_TMM') libraries = await counts.rescale(libraries);
  progress(0.7);

  const requested = rows.filter((row) => row.requested);
  const tested = topVariable === null ? requested : await counts.mostVariable(requested, libraries, topVariable);
  const isTested = new Set(tested);
  for (const row of rows) {
    if (!isTested.has(row)) ledger.exclude(row.requested ? 'LOW_VARIANCE' : 'NOT_REQUESTED', row.position);
  }
  return {
    ...(await counts.test(tested, libraries, { purpose: reported ? 'REPORT' : 'SELECT', threshold })),
    ledger,
    libraries,
  };
}

/** Beyond these, a gene's own decomposition of the whole model, or holding that model, would cost more than all else. */
const WHOLE_MODEL = { weightedColumns: 40, cells: 1_000_000 };

function splittingOf(observations: Observations, model: DesignMatrix, { weighted }: { weighted: boolean }): Splitting {
  const { length } = observations.members;
  const columns = length - model.residualDf;
  const isSmall = columns * length <= WHOLE_MODEL.cells && (!weighted || columns <= WHOLE_MODEL.weightedColumns);
  return isSmall ? { columns: observations.wholeModel() } : { model };
}

function runTests(source: MatrixSource, options: TestOptions): Promise<GeneTests> {
  const { groups, columns, test, reported, split, libraries, progress = () => {} } = options;
  const observations = new Observations(groups);
  const design = testDesign(groups, observations, test);
  if (split) design.splitting = splittingOf(observations, design.model!, { weighted: usesTmm(source.plan) });
  const testing = { design, reported, threshold: groups.threshold };
  const members = observations.members.map((ofObservation) => pick(columns, ofObservation));
  if (source.plan.normalization === null) {
    return testScaled(source, { ...testing, averaged: members }, { training: columns, progress });
  }
  const sums = source.summing(members);
  return usesTmm(source.plan)
    ? testCounts(sums, source.plan, { ...testing, libraries, progress })
    : testScaled(sums, { ...testing, averaged: members.map((_, column) => [column]) }, { progress });
}

/** Tests a matrix's rows for a difference between the groups. Rows that cannot be tested go to the ledger. */
export async function testGenes(source: MatrixSource, options: TestOptions): Promise<GeneTests> {
  const tests = await runTests(source, options);
  for (const { position } of tests.untestable) tests.ledger.exclude('UNTESTABLE', position);
  return tests;
}
