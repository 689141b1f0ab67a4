import { counted, listed, quote } from '../base/wording.js';
import { readColumns } from './columns/Column.js';
import { findLabels } from './columns/findLabels.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { asText } from './inspectFile.js';
import { isTotal, simplify } from './table/headings.js';
import { inferNumberStyle, isMissingValue, toPlainNumber } from './table/numbers.js';
import { Table } from './table/Table.js';

export interface GeneScore {
  gene: string;
  p: number | null;
  adjusted: number | null;
  effect: number | null;
  standardError: number | null;
  mean: number | null;
}

type Quantity = Exclude<keyof GeneScore, 'gene'>;

/** The simplified headings of DESeq2, edgeR, limma, Seurat, scanpy and Cuffdiff. */
export const SCORE_HEADINGS: Record<Quantity, RegExp> = {
  p: /^p(val(ue)?s?)?$/,
  adjusted: /^(padj(ust(ed)?)?|adj(usted)?p(val(ue)?)?|pvals?adj|fdr|q(val(ue)?)?)$/,
  effect: /^(avg)?log2?(fc|foldchanges?)$/,
  standardError: /^(lfcse|se|std?err(or)?|standarderror)$/,
  mean: /^(basemean|aveexpr|logcpm)$/,
};

/** Reads another program's table of test results, with a line for each gene. */
export async function readScores(
  original: InputFile,
  { most = Infinity } = {},
): Promise<{ scores: GeneScore[]; notes: string[] }> {
  const table = await Table.open(await asText(original));
  const { file, header, preview } = table;
  const columns = readColumns(table, { headed: true, rows: preview });
  const [p, adjusted, effect, standardError, mean] = Object.values(SCORE_HEADINGS).map((pattern) => {
    const [column, rival] = columns.filter(({ heading }) => pattern.test(simplify(heading!)));
    if (!rival) return column as typeof column | undefined;
    throw new FormatError(file, `Both ${listed([column.heading!, rival.heading!])} could be meant. Remove one.`, {
      line: header.line,
    });
  });
  const genes = findLabels(table, columns);
  if (!p || !genes) {
    const lacking = p ? 'of genes. Head it "gene"' : 'of unadjusted p-values. Head it "pvalue"';
    throw new FormatError(file, `The table has no column ${lacking}.`, { line: header.line });
  }
  const comparison = columns.find(({ heading }) => /^(cluster|contrast|comparison)$/.test(simplify(heading!)));
  const quantities = [p, adjusted, effect, standardError, mean];
  const used = quantities.filter((column) => column !== undefined);
  const found = inferNumberStyle(
    used.flatMap((column) => (column === mean ? [] : column.cells)),
    { doubtPoints: false },
  );
  // Only a mean can be in the thousands.
  const decimalMark = 'ambiguous' in found ? (found.ambiguous.includes(',') ? ',' : '.') : found.decimalMark;

  const scores: GeneScore[] = [];
  for await (const { cells, line } of table.rows(header.line + 1)) {
    const values = quantities.map((column) => {
      const cell = cells[column?.index ?? -1] ?? '';
      if (isMissingValue(cell) || (column === effect && /^[+-]?inf$/i.test(cell))) return null;
      const value = Number(toPlainNumber(cell, { decimalMark, grouped: column === mean }) ?? NaN);
      if (Number.isFinite(value)) return value;
      throw new FormatError(file, `${quote(cell)} is not a number. Correct it, or write NA in its place.`, {
        line,
        column: column!.index + 1,
      });
    });
    if (scores.length === most) {
      throw new FormatError(file, `The table has more than the limit of ${counted(most, 'gene')}.`, {
        line,
        code: 'TOO_LARGE',
      });
    }
    if (comparison && (cells[comparison.index] ?? '') !== (comparison.cells[0] ?? '')) {
      throw new FormatError(
        file,
        `The table holds several comparisons, by ${quote(comparison.heading!)}. Save one of them.`,
        { line },
      );
    }
    const gene = cells[genes.index] ?? '';
    if (!isMissingValue(gene) && !isTotal(gene))
      scores.push({
        gene,
        p: values[0],
        adjusted: values[1],
        effect: values[2],
        standardError: values[3],
        mean: values[4],
      });
  }
  return { scores, notes: [`Read the columns ${listed(used.map(({ heading }) => heading!))}.`] };
}
