import { pick } from '../../base/collections.js';
import type { StoredRow } from '../../catalog/matrix/mergeRows.js';
import type { GeneFit } from '../../methods/linearModel/fitGene.js';
import { moderate } from '../../methods/linearModel/moderate.js';
import { ascendingOrder } from '../../methods/statistics/ascendingOrder.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import type { MeasuredGene, Outcome } from './measureGene.js';

type Row = Omit<StoredRow, 'values'>;

export type TestedGene<Tested = Row> = Omit<MeasuredGene, 'fit' | 'outcome'> &
  Outcome & { row: Tested; adjusted: number };

export interface FinishedTests<Tested = Row> {
  /** Strongest first. */
  genes: TestedGene<Tested>[];
  untestable: Tested[];
  priorDf: number | null;
}

type Moderation = Parameters<typeof moderate>[1];

function moderateFits(
  fits: GeneFit[],
  moderation: Moderation,
): { outcomes: (Outcome | null)[]; priorDf: number | null } {
  const { tests, priorDf } = moderate(fits, moderation);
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

/** Does what needs every gene: moderating the variances, and adjusting p. Ties keep the order of the rows. */
export function finishTests<Tested>(
  rows: readonly Tested[],
  measures: readonly (MeasuredGene | null)[],
  moderation: Moderation,
): FinishedTests<Tested> {
  const fits = measures.map((measure) => measure?.fit).filter((fit) => fit !== undefined);
  const moderated = fits.length > 0 ? moderateFits(fits, moderation) : null;
  const genes: TestedGene<Tested>[] = [];
  const untestable: Tested[] = [];
  let nextFit = 0;
  measures.forEach((measure, index) => {
    const row = rows[index];
    const outcome = measure?.fit ? moderated!.outcomes[nextFit++] : measure?.outcome;
    if (!measure || !outcome) return void untestable.push(row);
    // Spelt out, since spreading takes ten times as long.
    const { mean, deviation, medians, standardized, normality, split } = measure;
    const { statistic, log10P, effectSize, log2FoldChange, standardError } = outcome;
    // prettier-ignore
    genes.push({
      row, mean, deviation, medians, standardized, normality, split,
      statistic, log10P, effectSize, log2FoldChange, standardError, adjusted: NaN,
    });
  });
  const log10Ps = genes.map(({ log10P }) => log10P);
  benjaminiHochberg(log10Ps).forEach((log10Q, gene) => (genes[gene].adjusted = 10 ** log10Q));
  return { genes: pick(genes, [...ascendingOrder(log10Ps)]), untestable, priorDf: moderated?.priorDf ?? null };
}
