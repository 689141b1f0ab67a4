import type { Ledger } from '../../catalog/matrix/Ledger.js';
import { compareRows, type RowDescription } from '../../catalog/matrix/MatrixRow.js';
import type { MatrixSource, ScanOptions } from '../../catalog/matrix/MatrixSource.js';
import type { GeneFit } from '../../methods/linearModel/fitGene.js';
import { moderate } from '../../methods/linearModel/moderate.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import { MEASURE_GENES, type MeasuredGene, type MeasuringOptions, type Outcome } from './measureGenes.js';

export type TestedGene = Pick<MeasuredGene, 'mean' | 'medians' | 'standardized' | 'normality'> &
  Outcome & { row: RowDescription; adjusted: number };

function moderateFits(fits: GeneFit[], trend: boolean): { outcomes: (Outcome | null)[]; priorDf: number | null } {
  const { tests, priorDf } = moderate(fits, { trend });
  const outcomes = tests.map(
    (test) =>
      test && {
        statistic: test.statistic,
        log10P: test.log10P,
        effectSize: null,
        log2FoldChange: test.coefficients.length === 1 ? test.coefficients[0] : null,
        standardError: test.standardError,
      },
  );
  return { outcomes, priorDf: Number.isFinite(priorDf) ? priorDf : null };
}

/**
 * Tests a matrix's rows for a difference between the groups, and returns them strongest first. Counts get a
 * mean-variance trend. Rows that cannot be tested go to the ledger.
 */
export async function testGenes(
  source: MatrixSource,
  options: MeasuringOptions,
  scanOptions: ScanOptions,
): Promise<{ genes: TestedGene[]; priorDf: number | null; ledger: Ledger }> {
  const { parts, ledger, libraries } = await source.scan(MEASURE_GENES, options, scanOptions);
  const rows: RowDescription[] = [];
  const measures: (MeasuredGene | null)[] = [];
  for await (const part of parts) {
    rows.push(...part.rows);
    measures.push(...part.output);
  }
  const measured = rows
    .flatMap((row, index) => (measures[index] ? { row, ...measures[index] } : []))
    .sort((first, second) => compareRows(first.row, second.row));
  const { outcomes, priorDf } =
    options.test === 'MODERATED'
      ? moderateFits(
          measured.map(({ fit }) => fit!),
          libraries !== null,
        )
      : { outcomes: measured.map(({ outcome }) => outcome), priorDf: null };

  const tested = measured.flatMap(({ row, mean, medians, standardized, normality }, index) =>
    outcomes[index] ? { row, mean, medians, standardized, normality, ...outcomes[index] } : [],
  );
  const testedRows = new Set(tested.map(({ row }) => row));
  for (const row of rows) if (!testedRows.has(row)) ledger.exclude('UNTESTABLE', row.position);
  const log10Q = benjaminiHochberg(tested.map(({ log10P }) => log10P));
  const genes = tested.map((gene, index) => ({ ...gene, adjusted: 10 ** log10Q[index] }));
  return { genes: genes.sort((first, second) => first.log10P - second.log10P), priorDf, ledger };
}
